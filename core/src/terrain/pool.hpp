// Owns objects behind generational handles.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "ledgenav/types.hpp"

namespace ledgenav {

/// Objects never move. A handle is a slot in its low bits and that slot's generation, from 1, in the rest.
template <class Id, class Object>
class Pool {
 public:
  /// `noun` names the objects in error messages.
  explicit Pool(const char* noun) : noun_(noun) {}

  Id add(std::unique_ptr<Object> object) {
    if (free_.empty()) {
      if (slots_.size() == kSlotCount) {
        fail(ErrorCode::LimitExceeded, "a world can hold at most %u of: %s", kSlotCount, noun_);
      }
      slots_.push_back({Id{kSlotCount + static_cast<std::uint32_t>(slots_.size())}, nullptr});
      free_.push_back(slots_.back().id.bits % kSlotCount);
    }
    Slot& slot = slots_[free_.back()];
    ids_.push_back(slot.id);
    free_.pop_back();
    slot.object = std::move(object);
    return slot.id;
  }

  void remove(Id id) {
    (void)get(id);
    Slot& slot = slots_[id.bits % kSlotCount];
    slot.object.reset();
    slot.id.bits += kSlotCount;
    // A slot whose generations have run out is retired, so that no old handle ever comes back to life.
    if (slot.id.bits >= kSlotCount) {
      free_.push_back(id.bits % kSlotCount);
    }
    ids_.erase(std::ranges::find(ids_, id));
  }

  /// Null for a null or stale handle.
  [[nodiscard]] Object* find(Id id) const {
    const std::uint32_t index = id.bits % kSlotCount;
    return index < slots_.size() && slots_[index].id == id ? slots_[index].object.get() : nullptr;
  }

  [[nodiscard]] Object& get(Id id) const {
    Object* object = find(id);
    if (object == nullptr) {
      fail(ErrorCode::StaleHandle, "this %s has been removed from its world", noun_);
    }
    return *object;
  }

  /// Oldest first.
  [[nodiscard]] std::span<const Id> ids() const { return ids_; }

 private:
  static constexpr std::uint32_t kSlotCount = 1U << 18U;

  struct Slot {
    Id id;
    std::unique_ptr<Object> object;
  };

  const char* noun_;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
  std::vector<Id> ids_;
};

}  // namespace ledgenav
