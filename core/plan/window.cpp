#include "core/plan/window.h"

#include "core/imaging/agreement.h"

namespace refpaint {

Window::Window(const Picture& holed_photo, const Island& island, double pixels)
    : picture(&holed_photo),
      frame(Frame::within(island.window, pixels)),
      photo(read_view(holed_photo, frame)),
      hole(resized(island.over(island.window), frame.size) > 0),
      ring(ring_around(hole)) {}

Window Window::reduced(double pixels) const {
  Window result = *this;
  result.frame = Frame::within(frame.area, pixels);
  result.photo = resized(photo, result.frame.size);
  result.hole = cv::Mat1b(resized(hole, result.frame.size) > 0);
  result.ring = ring_around(result.hole);
  return result;
}

}  // namespace refpaint
