#include "terrain/archive.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ledgenav {

std::uint64_t hashBytes(std::span<const std::uint8_t> bytes) {
  std::uint64_t hash = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, std::min(sizeof word, bytes.size() - at));
    hash = mixHash(hash, word);
  }
  return hash;
}

Archive Archive::reader(std::span<const std::uint8_t> bytes, const char* what) {
  Archive archive;
  archive.what_ = what;
  archive.unread_ = bytes;
  return archive;
}

void Archive::require(bool condition, const char* problem) const {
  if (!condition && isReading()) {
    fail(ErrorCode::DamagedData, "%s is damaged: %s", what_, problem);
  }
}

void Archive::fields(FieldTable table, void* settings) {
  for (const Field& field : table) {
    Measure measure = readField(field, settings);
    (*this)(measure.value, measure.inCells);
    if (isReading()) {
      writeField(field, settings, measure);
    }
  }
}

void Archive::changedFields(FieldTable table, void* settings, const void* defaults) {
  std::string name;
  Measure measure;
  if (isReading()) {
    for (transfer(name); !name.empty(); transfer(name)) {
      (*this)(measure.value, measure.inCells);
      writeField(findField(table, name), settings, measure);
    }
    return;
  }
  for (const Field& field : table) {
    measure = readField(field, settings);
    if (!isSameField(field, settings, defaults)) {
      (*this)(name = field.name, measure.value, measure.inCells);
    }
  }
  transfer(name = "");
}

void Archive::blob(std::vector<std::uint8_t>& bytes) {
  bytes.resize(count(bytes.size()));
  transferRaw(bytes.data(), bytes.size());
}

std::size_t Archive::count(std::size_t size) {
  std::uint64_t wide = size;
  transfer(wide);
  require(wide <= unread_.size(), "a list is longer than the data");
  return static_cast<std::size_t>(wide);
}

void Archive::transferRaw(void* data, std::size_t size) {
  auto* bytes = static_cast<std::uint8_t*>(data);
  if (!isReading()) {
    written_.insert(written_.end(), bytes, bytes + size);
    return;
  }
  require(size <= unread_.size(), "it ends too early");
  std::copy_n(unread_.begin(), size, bytes);
  unread_ = unread_.subspan(size);
}

// Seven bits a byte, lowest first; the top bit says that more follow.
void Archive::transfer(std::uint64_t& value) {
  if (!isReading()) {
    std::uint64_t rest = value;
    for (; rest >= 0x80; rest >>= 7U) {
      written_.push_back(static_cast<std::uint8_t>(rest | 0x80U));
    }
    written_.push_back(static_cast<std::uint8_t>(rest));
    return;
  }
  value = 0;
  std::uint8_t byte = 0x80;
  for (unsigned shift = 0; byte >= 0x80; shift += 7) {
    require(shift < 64 && !unread_.empty(), "it ends too early");
    byte = unread_.front();
    unread_ = unread_.subspan(1);
    value |= std::uint64_t{byte & 0x7FU} << shift;
  }
}

// The sign goes into the lowest bit, so that small negative numbers stay short.
void Archive::transfer(std::int64_t& value) {
  std::uint64_t folded =
      value < 0 ? ~(static_cast<std::uint64_t>(value) << 1U) : static_cast<std::uint64_t>(value) << 1U;
  transfer(folded);
  value = static_cast<std::int64_t>((folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U);
}

namespace {

// Most stored reals are multiples of a half. Those take their doubled value, made even; 1 announces the raw bytes.
constexpr std::int64_t kRawFollows = 1;

std::int64_t shortFormOf(double value) {
  const bool isShort = std::abs(value) < 1e6 && std::floor(value * 2) == value * 2;
  return isShort ? static_cast<std::int64_t>(value * 4) : kRawFollows;
}

}  // namespace

void Archive::transfer(float& value) {
  std::int64_t form = shortFormOf(value);
  transfer(form);
  if (form == kRawFollows) {
    transferRaw(&value, sizeof value);
  } else if (isReading()) {
    value = static_cast<float>(form) / 4;
  }
}

void Archive::transfer(double& value) {
  std::int64_t form = shortFormOf(value);
  transfer(form);
  if (form == kRawFollows) {
    value = std::isnan(value) ? kUnset : value;
    transferRaw(&value, sizeof value);
  } else if (isReading()) {
    value = static_cast<double>(form) / 4;
  }
}

void Archive::transfer(std::string& text) {
  text.resize(count(text.size()));
  transferRaw(text.data(), text.size());
}

}  // namespace ledgenav
