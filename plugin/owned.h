#pragma once

#include <libgimp/gimp.h>

#include <memory>

namespace refpaint {

struct Release {
  void operator()(GeglBuffer* buffer) const { g_object_unref(buffer); }
  void operator()(GimpParasite* parasite) const { gimp_parasite_free(parasite); }
  void operator()(GimpImage* image) const { gimp_image_delete(image); }
};

template <typename Resource>
using Owned = std::unique_ptr<Resource, Release>;

}  // namespace refpaint
