#include "tools/pairs/samples.h"

#include "core/aligner.h"
#include "core/guide/correction.h"
#include "core/plan/hole.h"
#include "tools/image_file.h"
#include "tools/pairs/random_holes.h"
#include "tools/pairs/structure.h"

namespace refpaint {

void write_sample(const std::filesystem::path& name, const Sample& sample, int quality) {
  View sheet;
  for (const View& given : sample) {
    const View panel = given.color.empty() ? View::unknown(sample[pack::photo].size()) : given;
    sheet.color.push_back(panel.color);
    sheet.known.push_back(panel.known);
  }
  write_picture(name.string() + ".jpg", cv::Mat3b(cv::Mat3f(sheet.color * 255)), quality);
  write_picture(name.string() + ".png", sheet.known, quality);
}

Sample load_sample(const std::filesystem::path& name) {
  const ImageFile colors(name.string() + ".jpg", "a sample");
  const Selection known = ImageFile(name.string() + ".png", "a sample").as_selection();
  const int height = colors.size().height / pack::panel_count;
  Sample sample;
  for (int i = 0; i < pack::panel_count; ++i) {
    const cv::Rect panel(0, i * height, colors.size().width, height);
    sample.at(i) = {read_view(colors, Frame::full_size(panel)).color, known.over(panel) > 0};
  }
  return sample;
}

std::optional<Sample> cut_window(const Picture& photo, const Aligner& aligner, cv::RNG& random) {
  const HoledPhoto holed(photo, random_hole(photo.size(), random));
  const Island island = find_islands(holed.hole(), photo.size()).at(0);
  const Window around(holed, island);
  const auto estimate = aligner.estimate(around, island, Light::seamless, true);
  if (!estimate) return std::nullopt;
  const NetworkWindow window(around, estimate);
  const cv::Mat3f truth = read_view(photo, {island.window, window.photo.size()}).color;
  return Sample{{{truth, window.photo.known}, window.reference, window.estimate}};
}

std::optional<Sample> cut_pair(const Picture& photo, const Picture& reference, const Matches& matches,
                               cv::RNG& random) {
  const auto square_in = [](const Picture& picture, cv::Point centre) {
    const int side = std::min({network_side, picture.size().width, picture.size().height});
    return cv::Rect(std::clamp(centre.x - (side / 2), 0, picture.size().width - side),
                    std::clamp(centre.y - (side / 2), 0, picture.size().height - side), side, side);
  };
  const cv::Rect crop =
      square_in(photo, cv::Point{random.uniform(0, photo.size().width), random.uniform(0, photo.size().height)});
  Matches inside = matches;
  std::erase_if(inside.pairs, [&](const Match& match) { return !crop.contains(match.photo); });
  const cv::Point centre = (crop.tl() + crop.br()) / 2;
  const auto placements = propose_placements(inside, {{centre, cv::Size(1, 1)}, cv::Mat1b(1, 1, uchar{0}), crop});
  if (placements.empty()) return std::nullopt;

  const cv::Size size(network_side, network_side);
  const cv::Rect other = square_in(reference, transformed(placements[0].reference_from_photo, centre));
  const View truth = read_view(photo, {crop, size});
  return Sample{{truth, read_view(reference, {other, size}), {}, {structure_of(truth.color), truth.known.clone()}}};
}

}  // namespace refpaint
