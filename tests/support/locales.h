/* Locales for tests, which cannot count on any being installed. */
#pragma once

/* Compiles de_DE.CHARSET for this test, and gives the folder to set LOCPATH to, which the test
 * owns. If the system cannot, skips the test and gives NULL. */
const char *test_german_locale(const char *charset);
