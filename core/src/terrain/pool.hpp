// Owns objects behind generational handles.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "terrain/archive.hpp"

namespace ledgenav {

inline constexpr std::uint32_t kSlotCount = 1U << 18U;

/// No two live objects of a pool share a slot.
template <class Tag>
[[nodiscard]] constexpr std::uint32_t slotOf(Handle<Tag> id) {
  return id.bits % kSlotCount;
}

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

  template <class Predicate>
  void removeIf(Predicate isUnwanted) {
    for (std::size_t i = ids_.size(); i-- > 0;) {
      if (isUnwanted(get(ids_[i]))) {
        remove(ids_[i]);
      }
    }
  }

  /// Stores or replaces the whole pool, handles included. `each(id, pointer)` transfers one object, oldest first; on
  /// reading the pointer is null, and it must make the object. A pool whose reading threw must be read again.
  template <class Each>
  void transfer(Archive& archive, Each each) {
    if (archive.isReading()) {
      slots_.clear();
    }
    slots_.resize(archive.count(slots_.size()));
    archive.require(slots_.size() <= kSlotCount, "it holds too many objects");
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      std::uint32_t generation = slots_[index].id.bits / kSlotCount;
      archive(generation);
      slots_[index].id.bits = (generation * kSlotCount) + index;
    }
    archive(free_, ids_);
    for (const Id id : ids_) {
      const std::uint32_t index = slotOf(id);
      archive.require(id.bits >= kSlotCount && index < slots_.size() && slots_[index].id == id && !slots_[index].object,
                      "a handle is used twice");
      each(id, slots_[index].object);
    }
    std::vector<bool> isFree(slots_.size());
    for (const std::uint32_t index : free_) {
      archive.require(index < slots_.size() && !slots_[index].object && !isFree[index], "a handle is used twice");
      isFree[index] = true;
    }
  }

 private:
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
