/* What a stranger's file cannot reach: the network, other files by way of XML, and code. That a
 * pack's paths stay inside it is tested in level/test-pack.c. */
#include <glib/gstdio.h>

#include "support.h"

/* Connections to it wait unanswered. */
static GSocket *listen_on_loopback(char **url)
{
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    GSocket *server = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);

    g_assert_true(g_socket_bind(server, any_port, FALSE, NULL) && g_socket_listen(server, NULL));
    g_autoptr(GSocketAddress) bound = g_socket_get_local_address(server, NULL);
    *url = g_strdup_printf("http://127.0.0.1:%d/a",
                           g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    return server;
}

typedef struct {
    const char *name, *text; /* "@" stands for the place that it points to. */
    int status;
} Lure;

static const Lure xml_lures[] = {
    {"a.djlevel", "<!DOCTYPE level SYSTEM '@'><level version='1'/>", 1},
    {"a.djproject", "<!DOCTYPE project SYSTEM '@'><project version='1'/>", 1},
    {"a.djlevel", "<!DOCTYPE level [<!ENTITY a SYSTEM '@'>]><level version='1'>&a;</level>", 1},
    {"a.svg", "<!DOCTYPE svg SYSTEM '@'><svg/>", 0},
    {"a.svg", "<!DOCTYPE svg [<!ENTITY a SYSTEM '@'>]><svg>&a;</svg>", 1},
    {"a.svg", "<!DOCTYPE svg [<!ENTITY % a SYSTEM '@'>%a;]><svg/>", 1},
    {"a.svg", "<?xml-stylesheet href='@'?><svg><image href='@'/><use href='@#a'/></svg>", 0},
    {"a.svg", "<svg xmlns:x='http://www.w3.org/2001/XInclude'><x:include href='@'/></svg>", 0},
    {"a.tmx", "<!DOCTYPE map SYSTEM '@'><map/>", 0},
    {"a.tmx", "<map><objectgroup><object template='@'/></objectgroup></map>", 1},
    {"a.djproject", "<project version='1'><level file='@'/></project>", 1},
};

/* A reader that took the bait would wait for ever. */
static void offer_lures(const char *place)
{
    for (const Lure *lure = xml_lures; lure < xml_lures + DJ_COUNT(xml_lures); lure++) {
        g_autoptr(GString) text = g_string_new(lure->text);
        g_string_replace(text, "@", place, 0);
        g_test_message("%s", text->str);
        g_auto(TestResult) result = test_spawn("timeout", "300", test_cli_path(), "check",
                                               test_file(lure->name, text->str), NULL);
        g_assert_cmpint(result.status, ==, lure->status);
    }
}

static void test_no_network(void)
{
    g_autofree char *url = NULL;
    g_autoptr(GSocket) server = listen_on_loopback(&url);

    offer_lures(url);
    g_assert_cmpint(g_socket_condition_check(server, G_IO_IN), ==, 0);
}

/* Opening a pipe waits for a writer. */
static void test_no_other_file(void)
{
    g_assert_no_errno(mkfifo(test_path("pipe"), 0600));
    offer_lures(test_path("pipe"));
}

static void test_no_code(void)
{
    const char *level =
        test_file("a.djlevel", "<level version='1'><acme.note id='a' code-file='rod.so'/></level>");
    const char *pack = test_path("a.djpack");
    g_auto(TestResult) copied = test_spawn("cp", ROD_MODULE, test_path("rod.so"), NULL);
    g_auto(TestResult) packed =
        test_cli("convert", level, "-o", pack, "--include", test_path("rod.so"), NULL);

    g_assert_cmpint(copied.status, ==, 0);
    g_assert_cmpint(packed.status, ==, 0);
    /* The dynamic linker names each module that it loads. */
    for (const char *const *path = DJ_ON(level, pack); *path; path++) {
        g_auto(TestResult) result = test_spawn("env", "-C", test_path(""), "LD_DEBUG=files",
                                               test_cli_path(), "check", *path, NULL);
        g_auto(GStrv) pieces = g_regex_split_simple("calling init: (.*rod\\.so)", result.err, 0, 0);
        g_assert_cmpint(result.status, ==, 0);
        g_assert_cmpint(g_strv_length(pieces), ==, 3);
        g_assert_cmpstr(pieces[1], ==, ROD_MODULE);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reach/no-network", test_no_network);
    g_test_add_func("/reach/no-other-file", test_no_other_file);
    g_test_add_func("/reach/no-code", test_no_code);
    return g_test_run();
}
