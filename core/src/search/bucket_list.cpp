#include "search/bucket_list.hpp"

#include <utility>

namespace ledgenav {

void BucketList::clear(double lowest, double width) {
  for (; filled_ != 0; filled_ &= filled_ - 1) {
    heads_[static_cast<std::size_t>(std::countr_zero(filled_))] = 0;
  }
  far_.clear();
  base_ = lowest;
  width_ = width;
  perWidth_ = 1 / width;
  count_ = 1;
}

[[gnu::noinline]] void BucketList::grow(std::size_t count) { entries_.resize(2 * (count_ + count)); }

bool BucketList::refill() {
  while (std::countr_zero(filled_) >= kBeyond) {
    if (filled_ == 0 && far_.isEmpty()) {
      return false;
    }
    base_ = filled_ == 0 ? priorityOf(far_.top()) : base_ + (kBeyond * width_);
    filled_ = 0;
    for (std::uint32_t entry = std::exchange(heads_[kBeyond], 0), next = 0; entry != 0; entry = next) {
      const std::uint64_t key = entries_[entry].key;
      next = entries_[entry].next;
      if (bucketOf(priorityOf(key)) < kBeyond) {
        file(entry, priorityOf(key));
      } else {
        far_.push(key);
      }
    }
    while (!far_.isEmpty() && bucketOf(priorityOf(far_.top())) < kBeyond) {
      const std::uint64_t key = far_.pop();
      reserve(1);
      push(priorityOf(key), nodeOf(key));
    }
  }
  return true;
}

}  // namespace ledgenav
