// An Emscripten library. Embind registers converters for these types whether or not they are used, and only numbers
// cross this boundary.
/* global addToLibrary */
for (const type of ['bigint', 'emval', 'memory_view', 'std_string', 'std_wstring']) {
  addToLibrary({ [`_embind_register_${type}`]: () => {}, [`_embind_register_${type}__deps`]: [] });
}
