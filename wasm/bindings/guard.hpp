// How a C++ function becomes a JavaScript one. Only numbers cross the boundary, and no exception does: one that
// unwound through JavaScript would leave the WebAssembly stack pointer where it was thrown.
#pragma once

#include <emscripten/bind.h>

#include <cstdint>
#include <type_traits>

#include "ledgenav/types.hpp"

namespace ledgenav::js {

/// A place in the module's memory.
using Address = std::uintptr_t;

template <class Value>
Address addressOf(const Value* pointer) {
  return reinterpret_cast<Address>(pointer);
}

/// Stores the exception being handled where `native.ts` looks after each call.
void recordError() noexcept;

/// The number that stands for a parameter or result.
template <class Value>
struct Wire {
  static_assert(std::is_arithmetic_v<Value>, "pass numbers, handles and references; the rest goes by In and Out");
  using Type = Value;
  static Value read(Type value) { return value; }
  static Type write(Value value) { return value; }
};

template <>
struct Wire<void> {
  using Type = void;
};

template <class Tag>
struct Wire<Handle<Tag>> {
  using Type = std::uint32_t;
  static Handle<Tag> read(Type bits) { return {bits}; }
  static Type write(Handle<Tag> handle) { return handle.bits; }
};

/// A World or Graph goes by address. Its TypeScript object refuses to give that out once it is gone.
template <class Object>
struct Wire<Object&> {
  using Type = Address;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  static Object& read(Type address) { return *reinterpret_cast<Object*>(address); }
  static Type write(Object& object) { return addressOf(&object); }
};

template <class Function, class Result, class... Parameters>
typename Wire<Result>::Type guarded(typename Wire<Parameters>::Type... arguments) {
  try {
    if constexpr (std::is_void_v<Result>) {
      return Function{}(Wire<Parameters>::read(arguments)...);
    } else {
      return Wire<Result>::write(Function{}(Wire<Parameters>::read(arguments)...));
    }
  } catch (...) {
    recordError();
    return typename Wire<Result>::Type();
  }
}

template <class Function, class Result, class... Parameters>
void bindAs(const char* name, Result (Function::* /*signature*/)(Parameters...) const) {
  emscripten::function(name, &guarded<Function, Result, Parameters...>);
}

/// Exposes a lambda without captures as `native.<name>`. What it throws arrives as a LedgenavError.
template <class Function>
void bind(const char* name, Function /*lambda*/) {
  bindAs(name, &Function::operator());
}

}  // namespace ledgenav::js
