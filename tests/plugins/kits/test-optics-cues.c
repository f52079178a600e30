/* Cue files, in and out. */
#include <json-glib/json-glib.h>

#include "kit-support.h"

/* Each cue as "time duration value level label;", or the message if the import fails. */
static char *import_path(const char *path, const char *option)
{
    g_auto(TestResult) result = test_cli("convert", path, "-o", test_path("cues.djlevel"),
                                         option ? "--set" : NULL, option, NULL);
    if (result.status != 0)
        return g_steal_pointer(&result.err);

    g_autoptr(DjLevel) level = test_load_level(test_path("cues.djlevel"));
    GString *text = g_string_new(NULL);
    dj_level_foreach(level, slot) {
        const DjPart *cue = dj_level_get(level, slot);
        if (g_str_equal(dj_part_type_name(cue), "cue"))
            g_string_append_printf(text, "%.11g %.11g %g %g %s;", dj_part_number(cue, "time"),
                                   dj_part_number(cue, "duration"), dj_part_number(cue, "value"),
                                   dj_part_number(cue, "level"), dj_part_text(cue, "label"));
    }
    return g_string_free(text, FALSE);
}

static void check_read(const char *contents, const char *option, const char *expected)
{
    g_autofree char *cues = import_path(test_file("layer.csv", contents), option);

    g_assert_cmpstr(cues, ==, expected);
}

static void check_refused(const char *contents, const char *cause)
{
    g_autofree char *message = import_path(test_file("layer.csv", contents), NULL);

    assert_contains(message, cause);
}

static void test_spellings_agree(void)
{
    static const char *const files[] = {
        "0.500000000,60,0.123456789,0.8,\"do, re\"\n1.250000000,61.5,0.250000000\n",
        "0.500000000\t60\t0.123456789\t0.8\tdo, re\r\n1.250000000\t61.5\t0.250000000\r\n",
        "0,5;60;0,123456789;0,8;do, re\r1,25;61,5;0,25;;\r;;;;\r",
        "\xef\xbb\xbfTIME,VALUE,DURATION,LEVEL,LABEL\n0.5,60,0.123456789,0.8,\"do, "
        "re\"\n1.25,61.5,0.25",
        "My tune; take 2\n\nLabel;Time;Level;Duration;Value\n\ndo, re;0,5;0,8;0,123456789;60\n"
        ";1,25;;0,25;61,5\n",
        "My tune\n\n \"0.5\", 60, 0.123456789, 0.8, \"do, re\"\n\n1.25, 6.15e1, 0.25\n\n",
    };

    for (int i = 0; i < DJ_COUNT(files); i++)
        check_read(files[i], NULL, "0.5 0.123456789 60 0.8 do, re;1.25 0.25 61.5 1 ;");
}

static void test_layers(void)
{
    check_read("0.5\n1.5,start\n2,<b>&\n", NULL, "0.5 0 0 1 ;1.5 0 0 1 start;2 0 0 1 <b>&;");
    check_read("0,548571428\n1,5\n", NULL, "0.548571428 0 0 1 ;1.5 0 0 1 ;");
    check_read("0.5,1.1\n", NULL, "0.5 0 1.1 1 1.1;");
    check_read("TIME;LABEL\n0,5;1,1\n", NULL, "0.5 0 1.1 1 1.1;");
    check_read("1.000000000,2,3.000000000,Verse\n", NULL, "1 3 2 1 Verse;");
    check_read("1.000000000,2,3.000000000,7\n", NULL, "1 3 2 1 7;");
    check_read("\"a.wav\",1.500000000,0.250000000,440\n,2.000000000,0.500000000,220\n", NULL,
               "1.5 0.25 440 1 ;2 0.5 220 1 ;");
    check_read("START,END,EXTENT START,EXTENT END,LABEL\n1,2.5,30,40,x\n", NULL, "1 1.5 30 1 x;");
}

static void test_ambiguity_is_named(void)
{
    const char *frames = "FRAME,VALUE,DURATION\n22050,60,11025\n";

    check_refused("1,2,0.5\n", "layer.csv:1: there is no header");
    check_refused("1,2,0.5\n", "--set columns=instants|");
    check_read("1,2,0.5\n", "columns=notes", "1 0.5 2 1 ;");
    check_read("1,2,0.5\n", "columns=annotator", "1 2 0.5 1 ;");
    check_refused("0,5\n1,5\n", "--set separator=");
    check_read("0,5\n", "separator=semicolon", "0.5 0 0 1 ;");
    check_read("0,5\n", "separator=comma", "0 0 5 1 5;");
    check_refused("22050,a\n", "--set units=");
    check_read("22050,a\n", "units=milliseconds", "22.05 0 0 1 a;");
    check_refused(frames, "--set sample-rate=");
    check_read(frames, "sample-rate=44100", "0.5 0.25 60 1 ;");
}

static void test_units_and_headers(void)
{
    static const char *const files[] = {
        "Time (s),Duration (ms)\n1.25,250\n62.5,1500\n",
        "Time (ms),Duration (s)\n1250,0.25\n62500,1.5\n",
        "Start Time,End Time\n1.25,1.5\n62.5,64\n",
        "Start (ms),End (ms)\n\"1,250\",\"1,500\"\n\"62,500\",\"64,000\"\n",
        "Start [ms];Length [s]\n1.250;0,25\n62.500;1,5\n",
        "start_ms\tend_sec\n1 250\t1.5\n62\u00a0500\t64\n",
        "noteOnsetMs,noteDuration\n1250,250\n62500,1500\n",
        "STARTTIME,Duration in milliseconds\n1.25,250\n62.5,\"1,500.0\"\n",
        "Start (mm:ss.ms),Stop\n0:01.250,0:01.5\n1:02.5,1:04\n",
        "From;To\n00:00:01,250;00:00:01,500\n00:01:02,500;00:01:04,000\n",
        "Onsets,Durations\n1.25 s,250 ms\n62.5s,0.025 min\n",
        "About time, take 2\nFrame,Time,Duration\n30,1.25,0.25\n1500,62.5,1.5\n",
        "0:01.25,0:00.25\n1:02.5,0:01.5\n",
        "Time,Duration,Label\ns,ms,-\n１．２５,250\n62.5,1500\n",
        "Time,End\n1.25,1.5\nTime,End\n62.5,64\n",
    };

    for (int i = 0; i < DJ_COUNT(files); i++) {
        g_test_message("%s", files[i]);
        check_read(files[i], NULL, "1.25 0.25 0 1 ;62.5 1.5 0 1 ;");
    }
    check_read("0:01.500,220.4567\n1:02.250,440\n", NULL,
               "1.5 0 220.457 1 220.4567;62.25 0 440 1 440;");
    check_read("0.5,4:16\n", NULL, "0.5 0 0 1 4:16;");
    check_read("1,250.5\n", NULL, "1 0 250.5 1 250.5;");
    check_read("1,250;a\n", NULL, "1.25 0 0 1 a;");
    check_read("Zeit (ms)\n250\n", NULL, "0.25 0 0 1 ;");
    check_read("Time,Value\n1,440.5\n2,\"1,250\"\n", NULL, "1 0 440.5 1 440.5;2 0 1250 1 1,250;");
}

static void test_doubtful_units(void)
{
    static const char *const cases[][4] = {
        {"Time,Label\n\"1,250\",a\n", "the mark in “1,250”", "decimal=comma", "1.25 0 0 1 a;"},
        {"Time (ms);Label\n1.250;a\n", "--set decimal=", "decimal=comma", "1.25 0 0 1 a;"},
        {"Time,Duration\n0.5,250\n", "--set duration-units=", "duration-units=milliseconds",
         "0.5 0.25 0 1 ;"},
        {"Time (ms),Duration\n500,0.25\n", "give no unit", "duration-units=seconds",
         "0.5 0.25 0 1 ;"},
        {"Time (beats)\n2\n", "“Time (beats)” is not in a unit", "units=seconds", "2 0 0 1 ;"},
        {"Anfang;Ende\n0,5;0,75\n", "the header names no column", "columns=spans",
         "0.5 0.25 0 1 ;"},
    };

    for (int i = 0; i < DJ_COUNT(cases); i++) {
        check_refused(cases[i][0], cases[i][1]);
        check_read(cases[i][0], cases[i][2], cases[i][3]);
    }
    check_refused("00:00:01:12,220.4567\n", "“00:00:01:12” is not a time");
    check_refused("Time\n1:75\n", "“1:75” is not a time");
    check_refused("Time (s)\n1\nTime (ms)\n2\n", "layer.csv:3:");
}

static void test_line_breaks_in_cells(void)
{
    check_read("0.5,\"a\r\n2.5,\"\"b\"\"\"\r\n1.5,5\" nail\r\n", NULL,
               "0.5 0 0 1 a\n2.5,\"b\";1.5 0 0 1 5\" nail;");
    check_read("\"Time\n(ms)\";Label\n500;a\n", NULL, "0.5 0 0 1 a;");
    check_refused("0.5,\"a\nb\"\n1.x,c\n", "layer.csv:3: “1.x”");
    check_refused("0.5,a\n1.5,\"b\n2.5,\"c\"\n", "layer.csv:2: a quotation mark is not closed");
}

static void test_faults_are_named(void)
{
    check_refused("0.5,a\r\n\r\n1.x,b\r\n", "layer.csv:3: “1.x” is not a number");
    check_refused("0.5,a\n1.5,\"b\n2.5,c\n", "layer.csv:2: a quotation mark is not closed");
    check_refused("0.5,a\n1.5,b,c\n", "layer.csv:2: “c” is in a column too many");
    check_refused("0.5,a\n-1.5,b\n", "layer.csv:2:");
    check_refused("n/a,1.1\n1.5,1.2\n", "layer.csv:1: “n/a” is not a number");
    check_refused(",1.1\n1.5,1.2\n", "layer.csv:1: the time is missing");
    check_refused("0.5,caf\xe9\n", "not UTF-8");
    check_refused("", "no line starts with a time");
}

static void test_samples(void)
{
    static const struct {
        const char *name, *first;
        guint count;
    } samples[] = {
        {"sv-csv/annotator-pyin-notes.csv", "1.352562359 0.38893424 234.328 1 ", 2},
        {"sv-csv/instants-candombe.csv", "0.548571428 0 1.1 1 1.1", 12},
        {"sv-csv/notes-vocadito.csv", "0.661768707 0.290249433 143.742 1 ", 59},
        {"sv-csv/instants-jazztrio-bass.txt", "0 0 0 1 New Point", 303},
        {"sv-csv/instants-salami.txt", "0 0 0 1 Silence", 25},
    };

    for (int i = 0; i < DJ_COUNT(samples) && test_sample_path(samples[i].name); i++) {
        g_autofree char *text = import_path(test_sample_path(samples[i].name), NULL);
        g_auto(GStrv) cues = g_strsplit(text, ";", -1);
        g_assert_cmpstr(cues[0], ==, samples[i].first);
        g_assert_cmpuint(g_strv_length(cues), ==, samples[i].count + 1);
    }
}

static JsonNode *read_json(const char *path)
{
    g_autofree char *text = test_read(path);

    return json_from_string(text, NULL);
}

/* flatc prints six decimals, which is all that these cues need. */
static void test_merge_and_flatbuffers(void)
{
    const char *schema = test_source_path("data/cues.fbs");
    g_auto(TestResult) merged = test_cli(
        "convert",
        test_file("song.djlevel",
                  "<level version='1' title='Song'><music id='m' sound-file='a.wav'/></level>"),
        test_file("high notes.csv", "2.250000000,61.5,0.500000000,0.25,né \"x\"\n1,60,0.125\n"),
        test_file("beats.txt", "0.5\tone\n"), "-o", test_path("song.cues"), NULL);
    g_assert_cmpint(merged.status, ==, 0);

    g_autoptr(JsonNode) written = read_json(test_path("song.cues"));
    g_autoptr(JsonNode) expected = json_from_string(
        "{'title': 'Song', 'music': 'a.wav', 'tracks': [{'id': 'high-notes', 'cues': ["
        "{'time': 1.0, 'duration': 0.125, 'level': 1.0, 'value': 60.0, 'label': ''},"
        "{'time': 2.25, 'duration': 0.5, 'level': 0.25, 'value': 61.5, 'label': \"né "
        "\\\"x\\\"\"}]},"
        "{'id': 'beats', 'cues': ["
        "{'time': 0.5, 'duration': 0.0, 'level': 1.0, 'value': 0.0, 'label': 'one'}]}]}",
        NULL);
    g_assert_true(json_node_equal(written, expected));

    if (!test_have_programs("flatc"))
        return;
    g_auto(TestResult) encoded = test_spawn("flatc", "--binary", "-o", test_path("out"), schema,
                                            test_path("song.cues"), NULL);
    g_assert_cmpint(encoded.status, ==, 0);
    g_auto(TestResult) decoded =
        test_spawn("flatc", "--json", "--strict-json", "--defaults-json", "-o", test_path("out"),
                   schema, "--", test_path("out/song.bin"), NULL);
    g_assert_cmpint(decoded.status, ==, 0);
    g_autoptr(JsonNode) returned = read_json(test_path("out/song.json"));
    g_assert_true(json_node_equal(returned, expected));
}

static void test_exported_numbers(void)
{
    g_auto(TestResult) result =
        test_cli("convert", test_file("a.csv", "time,value,label\n2.1,1e-10,a\037z\n"), "-o",
                 test_path("a.cues"), NULL);
    g_assert_cmpint(result.status, ==, 0);
    g_autofree char *json = test_read(test_path("a.cues"));

    assert_contains(json, "\"time\":2.1,");
    assert_contains(json, "\"value\":1e-10,");
    assert_contains(json, "\"a\\u001fz\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cues/spellings", test_spellings_agree);
    g_test_add_func("/cues/layers", test_layers);
    g_test_add_func("/cues/ambiguity", test_ambiguity_is_named);
    g_test_add_func("/cues/units-and-headers", test_units_and_headers);
    g_test_add_func("/cues/doubtful-units", test_doubtful_units);
    g_test_add_func("/cues/line-breaks-in-cells", test_line_breaks_in_cells);
    g_test_add_func("/cues/faults", test_faults_are_named);
    g_test_add_func("/cues/samples", test_samples);
    g_test_add_func("/cues/flatbuffers", test_merge_and_flatbuffers);
    g_test_add_func("/cues/exported-numbers", test_exported_numbers);
    return g_test_run();
}
