#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "cli.h"

static const DjCliCommand *const commands[] = {
    &dj_cli_simulate, &dj_cli_convert,    &dj_cli_check,        &dj_cli_verify, &dj_cli_solve,
    &dj_cli_plugins,  &dj_cli_new_plugin, &dj_cli_check_plugin, &dj_cli_schema,
};

static char *overview(void)
{
    GString *text = g_string_new(_("Usage: dejeweled-cli COMMAND [OPTION…] [ARGUMENT…]"));

    g_string_append(text, "\n\n");
    for (int i = 0; i < DJ_COUNT(commands); i++)
        g_string_append_printf(text, "  %-14s%s\n", commands[i]->name, _(commands[i]->summary));
    g_string_append_c(text, '\n');
    g_string_append(text, _("“dejeweled-cli COMMAND --help” describes a command, and --version "
                            "prints the version.\n"
                            "The exit status is 0 on success, 1 when the input or a check is at "
                            "fault, and 2 on wrong usage.\n"
                            "DEJEWELED_PLUGIN_PATH adds plugin folders. DEJEWELED_SIMD=scalar "
                            "turns the vector path off."));
    return g_string_free(text, FALSE);
}

static const DjCliCommand *find_command(const char *name)
{
    for (int i = 0; name && i < DJ_COUNT(commands); i++)
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

static DjExit dispatch(char **argv)
{
    const char *name = argv[0];
    const DjCliCommand *command = find_command(name);
    g_autofree char *help = overview();

    if (command)
        return command->run(command, argv);
    if (name && g_str_equal(name, "--version")) {
        dj_cli_print("dejeweled-cli %s", DJ_VERSION);
        return DJ_EXIT_OK;
    }
    if (name && g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, name)) {
        const DjCliCommand *topic = find_command(argv[1]);
        if (topic)
            return topic->run(topic, (char *[]){argv[1], (char *)"--help", NULL});
        dj_cli_print("%s", help);
        return DJ_EXIT_OK;
    }
    if (name)
        dj_cli_say(_("dejeweled-cli: there is no command “%s”"), name);
    dj_cli_say("%s", help);
    return DJ_EXIT_USAGE;
}

int main(int argc, char **argv)
{
    dj_init_locale();

    DjExit status = dispatch(argv + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        dj_cli_say(_("dejeweled-cli: the results could not be written: %s"), g_strerror(errno));
        return DJ_EXIT_FAULT;
    }
    return status;
}
