#include "support/encoding/roles.hpp"

#include "harness/tables.hpp"
#include "tools/tables/role_columns.hpp"

using namespace testing;
using namespace tables;

TEST_CASE("roles are honoured as the user names them") {
  const Table table =
      table_of("y,age,ok,again,Again\n1,25,Yes,>30,a\n2,26.0,no,NO,b\n1.0,?,NA,<30,c\n");
  const auto marks = [&](const std::string& name, const std::vector<std::string>& values) {
    return binary_column(table, {"--label", "--positive", name, values}).of_row;
  };
  CHECK(marks("y", {"1"}) == std::vector{1, 0, 1});
  CHECK(marks("1", {"2"}) == std::vector{0, 1, 0});
  CHECK(marks("AGE", {">25"}) == std::vector{0, 1, -1});
  CHECK(marks("age", {"<=25"}) == std::vector{1, 0, -1});
  CHECK(marks("ok", {}) == std::vector{1, 0, -1});
  CHECK(marks("again", {">30", "<30"}) == std::vector{1, 0, 1});
  CHECK(group_column(table, {"", "", "5"}).of_row == std::vector{0, 1, 2});
  CHECK(refuses([&] { marks("y", {}); }, {"--positive", "1 2, 2 1"}));
  CHECK(refuses([&] { marks("y", {"1", "3"}); }, {"'3' matches no row"}));
  CHECK(refuses([&] { marks("AGAIN", {"a"}); }, {"columns 4 and 5"}));
  CHECK(refuses([&] { marks("height", {}); }, {"no column 'height'", "'age'"}));
  CHECK(refuses(
      [] {
        binary_column(table_of("a,b\n1,1\n2,1\nold,1\n"), {"", "", "a", {">1"}});
      },
      {"line 4", "'old'"}));
}
