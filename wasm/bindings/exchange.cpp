#include "exchange.hpp"

#include <cmath>
#include <cstring>

namespace ledgenav::js {
namespace {

std::vector<double> input;
std::size_t inputSize = 0;
std::vector<double> output;

/// Empties a buffer, and frees it if one large transfer had made it grow.
void recycle(std::vector<double>& buffer) {
  constexpr std::size_t kKeptNumbers = 1 << 16;
  if (buffer.capacity() > kKeptNumbers) {
    buffer = std::vector<double>();
  }
  buffer.clear();
}

std::size_t numbersFor(std::size_t bytes) { return (bytes / sizeof(double)) + 1; }

}  // namespace

std::span<const std::byte> sentBytes() { return std::as_bytes(std::span(input)).first(inputSize); }

double In::number() { return input.at(next_++); }

std::optional<double> In::optional() {
  const double value = number();
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

std::string In::text() {
  std::string text(integer(), '\0');
  for (char& byte : text) {
    byte = static_cast<char>(integer());
  }
  return text;
}

Out::Out() {
  recycle(output);
  output.push_back(0);
}

Out& Out::operator<<(double number) {
  output.push_back(number);
  return *this;
}

Out& Out::operator<<(std::string_view text) {
  *this << text.size();
  for (const char byte : text) {
    *this << static_cast<unsigned char>(byte);
  }
  return *this;
}

Address Out::done() {
  output[0] = static_cast<double>(output.size() - 1);
  return addressOf(output.data());
}

Address lendBytes(std::span<const std::byte> bytes) {
  return (Out() << addressOf(bytes.data()) << bytes.size()).done();
}

Address copyBytes(std::span<const std::byte> bytes) {
  recycle(input);
  input.resize(numbersFor(bytes.size()));
  inputSize = bytes.size();
  std::memcpy(input.data(), bytes.data(), bytes.size());
  return lendBytes(sentBytes());
}

EMSCRIPTEN_BINDINGS(exchange) {
  bind("reserveInput", [](std::uint32_t bytes) {
    recycle(input);
    input.resize(numbersFor(bytes));
    inputSize = bytes;
    return addressOf(input.data());
  });
}

}  // namespace ledgenav::js
