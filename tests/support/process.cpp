#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace refpaint {

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "refpaint-test-XXXXXX";
  folder_ = mkdtemp(pattern.data());
  std::filesystem::current_path(folder_);
}

ScratchFolder::~ScratchFolder() {
  std::filesystem::current_path(folder_.parent_path());
  if (testing::Test::HasFailure()) {
    std::cerr << "The test's files are in " << folder_ << '\n';
  } else {
    std::filesystem::remove_all(folder_);
  }
}

Outcome run_program(const std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, ".output", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, ".errors", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), words[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_text(".output"), read_text(".errors")};
}

std::vector<std::string> in_german(std::vector<std::string> words) {
  EXPECT_EQ(run_program({"localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}).status, 0);
  words.insert(words.begin(),
               {"env", "LOCPATH=" + std::filesystem::current_path().string(), "LC_ALL=de_DE.UTF-8", "LANGUAGE=de"});
  return words;
}

std::string read_text(const std::filesystem::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

void write_text(const std::filesystem::path& path, std::string_view text) {
  std::ofstream(path, std::ios::binary) << text;
}

}  // namespace refpaint
