#include <iostream>
#include <opencv2/imgproc.hpp>

#include "core/error.h"
#include "core/fill.h"
#include "tools/commands.h"
#include "tools/image_file.h"
#include "tools/pairs/random_holes.h"
#include "tools/pairs/samples.h"

namespace refpaint {
namespace {

using Json = nlohmann::ordered_json;

// Wang et al. (2004), by channel, over the whole picture.
double structural_similarity(const cv::Mat3f& a, const cv::Mat3f& b) {
  const auto mean = [](const cv::Mat& values) {
    cv::Mat1f result;
    cv::GaussianBlur(values, result, {11, 11}, 1.5);
    return result;
  };
  double sum = 0;
  for (int channel = 0; channel < 3; ++channel) {
    cv::Mat1f x;
    cv::Mat1f y;
    cv::extractChannel(a, x, channel);
    cv::extractChannel(b, y, channel);
    const cv::Mat1f product = mean(x).mul(mean(y));
    const cv::Mat1f squares = mean(x).mul(mean(x)) + mean(y).mul(mean(y));
    const cv::Mat1f above = ((2 * product) + 1e-4).mul((2 * (mean(x.mul(y)) - product)) + 9e-4);
    sum += cv::mean(above / (squares + 1e-4).mul(mean(x.mul(x) + y.mul(y)) - squares + 9e-4))[0];
  }
  return sum / 3;
}

// Sums of PSNR, of SSIM and of 1, by band.
using Sums = std::array<cv::Vec3d, mask_bands>;

void add_fill(Sums& sums, Filler& filler, const View& truth, const View* reference, const Options& options) {
  const MemoryPicture photo(View{truth.color, cv::Mat1b(truth.size(), 255)}.rgba());
  const MemoryPicture other(reference != nullptr ? reference->rgba() : cv::Mat4f());
  const Fill fill =
      filler.fill(photo, {photo.bounds(), as_weight(~truth.known)},
                  reference != nullptr ? std::vector<Reference>{{other, ""}} : std::vector<Reference>(), options);
  cv::Mat3f result = truth.color.clone();
  clamped(colors_of(fill.layer)).copyTo(result(fill.mask.area), fill.mask.strength > 0);
  const int band = std::clamp(cvFloor(10 * cv::mean(~truth.known)[0] / 255) - 1, 0, mask_bands - 1);
  sums.at(band) +=
      cv::Vec3d(std::min(cv::PSNR(result, truth.color, 1), 60.0), structural_similarity(result, truth.color), 1);
}

// The average is that of the bands, as in the paper.
Json row_of(const Sums& sums) {
  Json row;
  cv::Vec3d total;
  for (int band = 0; band < mask_bands; ++band) {
    const cv::Vec3d& sum = sums.at(band);
    if (sum[2] == 0) continue;
    row[std::format("{}0-{}0%", band + 1, band + 2)] = {
        {"psnr", sum[0] / sum[2]}, {"ssim", sum[1] / sum[2]}, {"pairs", std::lround(sum[2])}};
    total += sum / sum[2];
  }
  row["average"] = {{"psnr", total[0] / total[2]}, {"ssim", total[1] / total[2]}};
  return row;
}

void print_table(const Json& rows) {
  std::cout << std::format("{:9}", "reference");
  for (const auto& [band, cell] : rows.front().items()) std::cout << std::format("{:>13}", band);
  for (const auto& [name, row] : rows.items()) {
    std::cout << std::format("\n{:9}", name);
    for (const Json& cell : row)
      std::cout << std::format("{:7.2f}/{:.3f}", cell["psnr"].get<double>(), cell["ssim"].get<double>());
  }
  std::cout << '\n';
}

}  // namespace

void run(const EvalJob& job) {
  const auto samples = pack::list(job.pack, "validation", "pairs");
  if (samples.empty()) throw Error("'{0}' holds no validation pairs: make it again with some.", job.pack.string());
  Options options = job.options;
  options.grow = 0;
  options.unmatched = Unmatched::invent;
  Filler filler;
  std::array<Sums, 3> sums;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample sample = load_sample(samples[i]);
    // Names start with the scene's, so the far side of the list shows another.
    const Sample unrelated = load_sample(samples[(i + (samples.size() / 2)) % samples.size()]);
    add_fill(sums[0], filler, sample[pack::photo], &sample[pack::reference], options);
    add_fill(sums[1], filler, sample[pack::photo], &unrelated[pack::reference], options);
    add_fill(sums[2], filler, sample[pack::photo], nullptr, options);
  }
  const Json rows = {{"true", row_of(sums[0])}, {"random", row_of(sums[1])}, {"none", row_of(sums[2])}};
  print_table(rows);
  if (!job.json.empty()) write_file(job.json, rows.dump(2) + '\n');
}

}  // namespace refpaint
