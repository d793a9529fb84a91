// Command-line flags. Only flags.cpp sees CLI11, which takes long to compile, and every number
// declared here has a range.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
namespace CLI {
class App;
}

namespace cli {

// Thrown once --help or --version has been answered.
struct Answered : std::exception {};

template <class Number>
struct Range {
  Number least, most;
};

// A name without dashes is a required positional argument. A variable's value is the default.
class Flags {
 public:
  using Text = const std::string&;
  Flags(Text name, Text description, Text footer);
  ~Flags();

  void count(Text name, std::size_t& value, Range<std::size_t> range, Text help);
  void count(Text name, std::optional<std::size_t>& value, Range<std::size_t> range, Text help);
  void number(Text name, double& value, Range<double> range, Text help);
  void number(Text name, std::optional<double>& value, Range<double> range, Text help);
  void text(Text name, std::string& value, Text kind, Text help);
  void texts(Text name, std::vector<std::string>& values, Text kind, Text help);
  void choice(Text name, std::string& value, const std::vector<std::string>& choices, Text help);
  void toggle(Text name, bool& value, Text help);
  void require(Text name);
  void keep_secret(Text name);
  void make_optional(Text name);
  std::vector<std::string> declared() const;
  // If the flag is left out and this environment variable is set, it gives the value.
  void default_from(Text name, Text variable);
  // Lists a command in --help, and refuses it among these flags: it must come before them.
  void subcommand(Text name, Text help);

  // Throws io::UsageError or Answered.
  void parse(std::vector<std::string> arguments);
  bool given(Text name) const;
  // The flags that were given, one for each value, in order.
  std::vector<std::string> in_order() const;
  bool has_secret() const { return !secret_.empty(); }
  // The arguments as they were understood, but for the secret flag.
  std::vector<std::string> public_arguments() const;
  // Refuses any of these flags, which have no meaning `when` ("with --recipe strong").
  void refuse(const std::vector<std::string>& names, Text when) const;
  // The reverse, for flags that are needed only `when`.
  void demand(const std::vector<std::string>& names, Text when) const;

 private:
  std::unique_ptr<CLI::App> app_;
  std::string footer_, secret_;
};

}  // namespace cli
