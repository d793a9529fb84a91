#include "support/guarantee/votes.hpp"

#include "harness/tables.hpp"

using namespace testing;
using namespace pate;

TEST_CASE("votes are read back, and impossible ones refused") {
  const VoteRows votes{{3, 1, 0}, {0, 2, 2}};
  CHECK(votes_in(table_of(votes_csv(votes))) == votes);
  CHECK(votes_in(table_of("0,1,2\n3,1,0\n0,2,2\n")) == votes);
  CHECK(refuses([] { votes_in(table_of("a,b\n3,1\n5,-1\n")); }, {"line 3", "'-1'"}));
  CHECK(refuses([] { votes_in(table_of("a,b\n3,1\n2.5,1.5\n")); }, {"line 3", "'2.5'"}));
  CHECK(refuses([] { votes_in(table_of("a,b\n3,1\n3,2\n")); }, {"line 3", "5 votes", "totals 4"}));
}
