package connectlint;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Base64;
import java.util.Properties;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Usage: PropertiesVectors SEED COUNT. Prints what Properties.load makes of random files, one JSON object a line. */
public final class PropertiesVectors {
    /** Each character is one byte of the file. */
    private static final String[] FRAGMENTS = {
        "a", "b", "key", "topics", "=", "=", "=", ":", " ", " ", "\t", "\f", "\n", "\n", "\r", "\r\n", "#", "!",
        "\\", "\\", "\\\\", "\\\n", "\\\n", "\\\r", "\\\r\n", "\\ ", "\\=", "\\:", "\\#", "\\.", "t", "n", "r", "f", "u", "00", "41",
        "\\u0041", "\\u00E9", "\\u000a", "\\u003d", "\\u005c", "\\ufeff", "\\ud83d\\uDE00", "\\ud83d", "\\ude00",
        "${a}", "\"", "\0", "\013", "\205", "\240", "\303\251", "\351", "\377",
    };

    private PropertiesVectors() {}

    public static void main(String[] args) throws IOException {
        var random = new Random(Long.parseLong(args[0]));
        try (var out = new PrintStream(new BufferedOutputStream(System.out))) {
            for (int i = 0; i < Integer.parseInt(args[1]); i++) {
                byte[] file = random.ints(random.nextInt(16), 0, FRAGMENTS.length)
                    .mapToObj(index -> FRAGMENTS[index]).collect(Collectors.joining()).getBytes(ISO_8859_1);
                out.println("{\"file\":\"" + Base64.getEncoder().encodeToString(file) + "\"," + outcome(file) + "}");
            }
        }
    }

    private static String outcome(byte[] file) throws IOException {
        var entries = new StringJoiner(",", "\"entries\":[", "]");
        var inFileOrder = new Properties() {
            @Override
            public synchronized Object put(Object key, Object value) {
                return entries.add("[" + AsciiJson.quote((String) key) + "," + AsciiJson.quote((String) value) + "]");
            }
        };
        try {
            inFileOrder.load(new ByteArrayInputStream(file));
            return entries.toString();
        } catch (IllegalArgumentException e) {
            return "\"refused\":true";
        }
    }
}
