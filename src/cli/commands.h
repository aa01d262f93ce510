#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "catalog/config.h"
#include "report/render.h"

// main.cpp parses the flags, so that only it pays for CLI11's header. Each command returns the exit status.
namespace gpuwhy {

/// The command line is wrong, or no input could be opened.
inline constexpr int kUsageStatus = 2;

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The flags of every command that judges evidence.
struct InputFlags {
  std::vector<std::string> paths;
  std::vector<std::string> rules;
  std::string config;
  std::string format = "text";
  std::string job;
  std::string node;
  std::string gpu;
  std::string since;
  std::string until;
  std::string zone;
  std::string price;
  std::string checkpoint_every;
  ServerSettings server;
  std::string step;
  std::string timeout;
  unsigned threads = 0;
  bool verbose = false;
};

struct DiagnoseFlags : InputFlags {
  std::string symptom;
  bool exit_code = false;
};

struct ExplainFlags {
  std::vector<std::string> what;
  std::vector<std::string> rules;
};

int run_diagnose(const DiagnoseFlags& flags);
int run_explain(const ExplainFlags& flags);
int run_waste(const InputFlags& flags);

/// A small file that a flag names. Throws UsageError.
std::string text_of_file(const std::string& path);
/// The built-in catalogue with a site's rules.
Catalog catalog_with(const std::vector<std::string>& rule_files);
TextStyle style_of_output(bool verbose);
/// Throws where standard output cannot take it.
void print(const std::string& text);

}  // namespace gpuwhy
