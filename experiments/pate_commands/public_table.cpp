#include "pate_commands/public_table.hpp"

#include "data/errors.hpp"

namespace commands {

using std::size_t;

// Where the label is among the public columns. A file without names that lacks it gets an empty
// one, so that its columns line up with the private file's.
static std::optional<size_t> align_label(io::Table& pub, io::Marks& s, const PrivateTable& priv) {
  const size_t label = priv.label_column(), width = priv.form().names.size();
  if (pub.form.has_header && priv.form().has_header) {
    const auto found =
        std::ranges::find(pub.form.names, io::name_key(priv.form().names[label]), io::name_key);
    return found == pub.form.names.end() ? std::nullopt
                                         : std::optional<size_t>(found - pub.form.names.begin());
  }
  if (pub.columns.size() + 1 == width) {
    io::Column empty;
    for (size_t row = 0; row < pub.rows(); ++row) empty.push_back("");
    pub.columns.insert(pub.columns.begin() + label, empty);
    pub.form.names.insert(pub.form.names.begin() + label, "(label)");
    pub.form.decimals.insert(pub.form.decimals.begin() + label, io::Decimal::point);
    s.column += s.column >= label;
  }
  if (pub.columns.size() != width) {
    io::fail("{} and {} differ in their number of columns; give both a header", priv.name(),
             pub.name);
  }
  return label;
}

io::Dataset read_public(TableFlags& flags, const std::string& path, const PrivateTable& priv) {
  io::Dataset pub{.table = flags.read(path, {flags.sensitive.column})};
  pub.name = pub.table.file_name();
  const bool has_groups = !flags.sensitive.column.empty();
  if (has_groups) {
    pub.s = binary_marks(pub.table, flags.sensitive);
    require_both(pub.table, flags.sensitive, pub.s);
  }
  const std::optional<size_t> label = align_label(pub.table, pub.s, priv);
  if (has_groups && label == pub.s.column) {
    io::fail<io::WrongCall>("--label and --sensitive name the same column");
  }
  if (label) pub.plan.role_columns.push_back(*label);
  if (has_groups) pub.plan.role_columns.push_back(pub.s.column);
  pub.plan.columns = flags.features(pub.table, pub.plan.role_columns);
  return pub;
}

}  // namespace commands
