// The one WebAssembly module, which all worlds share.
import { errorCodeNames } from '../generated/enums.js';
import createNative, { type MainModule } from '../generated/native.js';
import { LedgenavError } from './error.js';
import { unpackWasm } from './unpack.js';

type Native = Omit<MainModule, 'HEAPU8' | 'HEAPF64'> & { HEAPU8: Uint8Array<ArrayBuffer>; HEAPF64: Float64Array };
type Binding = (...args: unknown[]) => unknown;

/** The raw bindings, from `startModule()` on. Growth replaces the heap views: read them after the call. */
export let native: Native;

const decoder = /* @__PURE__ */ new TextDecoder();

/** The zero-terminated UTF-8 at an address. */
export function textAt(address: number): string {
  return decoder.decode(native.HEAPU8.subarray(address, native.HEAPU8.indexOf(0, address)));
}

/** Turns the LastError of `module.cpp` into an exception, and clears it. */
function takeError(address: number): LedgenavError {
  const [kind, coreCode] = native.HEAPU8.subarray(address);
  native.HEAPU8[address] = 0;
  return new LedgenavError([errorCodeNames[coreCode], 'outOfMemory', 'internal'][kind - 1], textAt(address + 2));
}

function instantiate(): Native {
  try {
    return createNative({ wasmBinary: unpackWasm() });
  } catch (cause) {
    const needs = "WebAssembly with SIMD and exceptions, and 'wasm-unsafe-eval' under a Content-Security-Policy";
    throw new LedgenavError('unsupported', `ledgenav cannot start; it needs ${needs}: ${String(cause)}`, { cause });
  }
}

/** Starts the module, once. Every binding then throws a LedgenavError for what the C++ threw. */
export function startModule(): void {
  if (native) return;
  const module = instantiate();
  const lastError = module.lastError();
  const checked =
    (binding: Binding): Binding =>
    (...args) => {
      const result = binding(...args);
      if (module.HEAPU8[lastError] !== 0) throw takeError(lastError);
      return result;
    };
  for (const [name, value] of Object.entries<unknown>(module)) {
    if (typeof value === 'function') Object.assign(module, { [name]: checked(value as Binding) });
  }
  native = module;
}

/** Optional warm-up, as during a loading screen. Without it, the first World starts the module. */
export async function init(): Promise<void> {
  await Promise.resolve();
  startModule();
}

/** The package's version, such as "1.2.3". */
export function version(): string {
  startModule();
  return textAt(native.version());
}

/** The size of the WebAssembly heap, which never shrinks, and how much of it all worlds together use. */
export function memoryUsage(): { heapBytes: number; usedBytes: number } {
  startModule();
  return { heapBytes: native.HEAPU8.length, usedBytes: native.usedBytes() };
}
