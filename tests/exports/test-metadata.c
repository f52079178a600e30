/* Other programs tag the files, and decode them before and after the export. */
#include "shell.h"

#define TAG_PICTURE \
    "exiftool -q -overwrite_original -GPSLatitude=48.1 -GPSLongitude=11.5 -Artist=SECRET " \
    "-XMP:Creator=SECRET -Comment=SECRET "

/* Exports `file` as the asset of `element`, and unpacks it into out/assets. */
static void ship(const char *element, const char *file)
{
    shell("grep -qa SECRET %s; rm -rf out; level a.djlevel \"<%s='%s' id='a'/>\";"
          "cli convert a.djlevel -o a.djpack --unverified; cli convert a.djpack -o out/;"
          "cli convert a.djpack -o b.djpack --unverified; cmp a.djpack b.djpack",
          file, element, file);
    refused("grep -a SECRET out/assets/%s", file);
}

/* The level looks the same from the pack. */
static void ship_picture(const char *file)
{
    ship("jigsaw pieces='12' picture-file", file);
    g_assert_cmpstr(
        shell("exiftool -s3 -gps:all -xmp:all -iptc:all -ThumbnailImage out/assets/%s", file), ==,
        "");
    shell("cli convert a.djlevel -o before.png --set width=300;"
          "cli convert a.djpack -o after.png --set width=300; cmp before.png after.png");
}

static void test_photo(void)
{
    if (!test_have_programs("exiftool"))
        return;
    for (const char *const *orientation = DJ_ON("1", "2", "6"); *orientation; orientation++) {
        shell("cp \"$PHOTO\" a.jpg;" TAG_PICTURE
              "-IPTC:City=SECRET -Orientation#=%s a.jpg; echo SECRET >>a.jpg",
              *orientation);
        ship_picture("a.jpg");
        shell("(( $(wc -c <out/assets/a.jpg) < $(wc -c <\"$PHOTO\") + 100 ))");
    }
    g_assert_cmpstr(shell("exiftool -s3 -n -exif:all out/assets/a.jpg"), ==, "6\n");
    shell("level a.djlevel \"<particle id='a' at='0 0' x-file='a.jpg'/>\";"
          "cli convert a.djlevel -o c.djpack --include a.jpg; cli convert c.djpack -o admitted/;"
          "cmp {admitted,out}/assets/a.jpg");
}

static void test_other_pictures(void)
{
    if (!test_have_programs("exiftool"))
        return;
    shell("cli convert '%s' -o a.png --set width=200",
          test_source_path("data/examples/trebuchet.djlevel"));
    shell("cli convert '%s' -o a.gif --set width=60",
          test_source_path("data/examples/trebuchet.djlevel"));
    shell(TAG_PICTURE "a.png a.gif; echo SECRET | tee -a a.png a.gif");
    ship_picture("a.png");
    ship_picture("a.gif");
}

/* `decode` is a command that writes the samples of $f. */
static void ship_sound(const char *file, const char *decode)
{
    ship("music sound-file", file);
    shell("f=%s; %s >before; f=out/assets/$f; %s >after; test -s after; cmp before after", file,
          decode, decode);
}

static void test_sounds(void)
{
    if (!test_have_programs("oggenc oggdec opusenc opusdec flac lame"))
        return;
    shell("cp '%s' tune.wav; long=$(printf 'SECRET%%.0s' {1..15000});"
          "oggenc -Q -a $long tune.wav -o a.ogg;"
          "opusenc --quiet --artist SECRET --picture \"$PHOTO\" tune.wav a.opus;"
          "flac -s -T ARTIST=SECRET --picture \"$PHOTO\" tune.wav -o a.flac;"
          "lame --quiet -V4 --ta SECRET --add-id3v2 --ti \"$PHOTO\" tune.wav a.mp3;"
          "{ cat tune.wav; printf 'iXML\\6\\0\\0\\0SECRET'; } >a.wav",
          test_source_path("data/packs/bright-ideas/tune/waltz.wav"));
    shell("flac -s --ogg -T ARTIST=SECRET tune.wav -o a.oga");
    ship("music sound-file", "a.oga");
    shell("flac -s -d -c - <out/assets/a.oga | cmp - <(flac -s -d -c a.oga)");
    ship_sound("a.ogg", "oggdec -Q -R $f -o -");
    ship_sound("a.opus", "opusdec --quiet --no-dither $f -");
    ship_sound("a.flac", "flac -s -d -c $f");
    ship_sound("a.mp3", "lame --quiet --decode -t $f -");
    ship_sound("a.wav", "flac -s -c $f | flac -s -d -c -");
}

static void test_a_picture_is_named_for_its_format(void)
{
    shell("cp \"$PHOTO\" photo.png; { printf 'P6 8 8 255\\n'; head -c 192 /dev/zero; } >dark.ppm;"
          "level a.djlevel \"<jigsaw id='a' picture-file='photo.png'/>\";"
          "level b.djlevel \"<jigsaw id='b' picture-file='dark.ppm'/>\";"
          "cli convert {a,b}.djlevel -o g.djpack; cli convert g.djpack -o out/;"
          "cli convert g.djpack -o g.djgame; cli convert g.djgame --level 2 -o c.djlevel");
    g_assert_cmpstr(shell("ls out/assets; ls c-assets"), ==, "dark.png\nphoto.jpg\n2.png\n");
    assert_contains(refused("cli convert g.djgame -o game/"), "unpack the .djpack");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/metadata/photo", test_photo);
    g_test_add_func("/metadata/other-pictures", test_other_pictures);
    g_test_add_func("/metadata/sounds", test_sounds);
    g_test_add_func("/metadata/extensions", test_a_picture_is_named_for_its_format);
    return g_test_run();
}
