package connectlint.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;

/** Makes up what a converter might find on a topic, sound or not. */
final class ConverterInput {
    /** A schema in JsonConverter's form, and a source of payloads that mostly fit it. */
    record Shape(String members, Supplier<String> payloads) {}

    private final Dice dice;

    ConverterInput(Dice dice) {
        this.dice = dice;
    }

    byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        dice.nextBytes(bytes);
        return bytes;
    }

    /** Encodes text, and now and then spoils it. */
    byte[] encode(String text) {
        if (dice.oneIn(40)) {
            return (dice.pick("", "\ufeff") + text).getBytes(Charset.forName(dice.pick("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE")));
        }
        var bytes = new StringBuilder(new String(text.getBytes(UTF_8), ISO_8859_1));
        if (dice.oneIn(4)) {
            int at = dice.oneIn(5) ? bytes.length() : dice.nextInt(bytes.length() + 1);
            bytes.replace(at, at + dice.pick(0, 0, 1, 2, 1000), dice.pick("", " ", "\n", "\t", ",", ":", "\"", "\\", "{", "}", "[", "]", "0", "-", "+", ".",
                "e", "x", "=", "/", "'", "\0", "\u00ff", "\u00c3", "\u00c0\u0080", "\u00e2\u0082", "null", " {}", "_"));
        }
        return bytes.toString().getBytes(ISO_8859_1);
    }

    String number() {
        return switch (dice.nextInt(9)) {
            case 0 -> dice.pick("0", "-0", "-0.0", "007", "-01.50", "1e3", "1E+2", "1.0", "100.00", "0.000", "1e400", "-1e-400", "2e23", "0.0000001", "1e19", "1e9999999999");
            case 1 -> new BigInteger(bytes(1 + dice.nextInt(10))).toString();
            case 2 -> String.valueOf(Double.longBitsToDouble(dice.nextLong() & ~(1L << 52)));
            case 3 -> String.valueOf(dice.nextDouble() * Math.pow(10, dice.nextInt(36) - 10));
            case 4 -> String.valueOf(Math.scalb(1.0, dice.nextInt(200) - 100));
            case 5 -> dice.nextInt(100_000) + "." + dice.nextInt(100);
            case 6 -> dice.nextInt(1000) + "e" + (dice.nextInt(60) - 25);
            default -> String.valueOf(dice.nextInt(400) - 100);
        };
    }

    String string() {
        return '"' + String.join("", dice.some(0, 3, () -> dice.pick("a", "id", "Aa", "BB", "7", " ", ", ", "é", "日本", "😀", "\\ud83d\\ude00", "\\u001f", "\\n", "\\\"", "\\\\", "\\/", "\u007f"))) + '"';
    }

    private String several(String open, String end, int most, Supplier<String> items) {
        return open + String.join(dice.pick(",", ", "), dice.some(0, most, items)) + end;
    }

    String json(int depth) {
        return switch (dice.nextInt(depth > 0 ? 7 : 4)) {
            case 0 -> dice.pick("null", "true", "false");
            case 1 -> string();
            case 2, 3 -> number();
            case 4 -> several("[", "]", 3, () -> json(depth - 1));
            case 5 -> several("{", "}", 4, () -> string() + ":" + json(depth - 1));
            default -> several("{", "}", depth > 1 ? 20 : 2, () -> "\"k" + dice.nextInt(40) + "\": " + json(0));
        };
    }

    /** JSON on either side of one of Jackson's limits. */
    String extreme() {
        int size = 999 + dice.nextInt(4);
        return dice.pick("[".repeat(size) + "]".repeat(size), "[" + "7".repeat(size) + "]", "[-1." + "7".repeat(size - 1) + "]", "{\"" + "k".repeat(size + 49_000) + "\":1}");
    }

    String headerText(int depth) {
        var instant = Instant.ofEpochMilli(dice.nextLong(-60_000_000_000_000L, 60_000_000_000_000L) | 1).toString();
        return switch (dice.nextInt(depth > 0 ? 9 : 5)) {
            case 0 -> dice.pick("null", "true", " false ", "abc", "", "+5", "1.", "-.5", "12:30", "2024-13-45", "2024-1-2xx", "1582-10-10", "25:61:61.999Z", "10\\:20\\:30.000Z");
            case 1 -> dice.pick("%s", "\"%s\"").formatted(dice.pick(instant, instant.substring(0, 10), instant.substring(11)));
            case 2 -> string();
            case 3, 4 -> number();
            case 5 -> several("[", "]", 3, this::number);
            case 6 -> several("[", "]", 3, () -> headerText(depth - 1));
            default -> several("{", "}", 3, () -> dice.pick(string(), string(), number()) + dice.pick(":", " : ") + headerText(depth - 1));
        };
    }

    String envelope(Shape shape) {
        var schema = dice.oneIn(25) ? "null" : "{" + shape.members() + "}";
        return dice.pick("{\"schema\":%s,\"payload\":%s}", "{ \"schema\": %s, \"payload\": %s }", "{\"payload\":%2$s,\"schema\":%1$s}").formatted(schema, shape.payloads().get());
    }

    Shape shape(int depth) {
        var plain = depth > 0 && !dice.oneIn(4) ? container(depth - 1) : dice.oneIn(3) ? logical() : primitive();
        boolean optional = dice.nextBoolean();
        var members = plain.members() + (optional ? ",\"optional\":true" : dice.pick("", ",\"optional\":false"))
            + (dice.oneIn(depth > 0 ? 15 : 4) ? ",\"default\":" + (dice.oneIn(10) ? "null" : plain.payloads().get()) : "")
            + (dice.oneIn(8) ? dice.pick(",\"version\":3", ",\"doc\":\"é\"", ",\"parameters\":{\"z\":\"1\",\"a\":\"\"}", ",\"name\":\"a.B\"") : "");
        return new Shape(members, () -> dice.oneIn(optional ? 4 : 25) ? "null" : dice.oneIn(25) ? json(1) : plain.payloads().get());
    }

    private static Shape typed(String type, String more, Supplier<String> payloads) {
        return new Shape("\"type\":\"" + type + "\"" + more, payloads);
    }

    private String base64() {
        return '"' + Base64.getEncoder().encodeToString(bytes(dice.nextInt(9))) + (dice.oneIn(10) ? dice.pick(" QQ==", "QQ", "=") : "") + '"';
    }

    private Shape primitive() {
        return dice.pick(typed("string", "", this::string), typed("bytes", "", this::base64), typed("boolean", "", () -> dice.pick("true", "false")),
            typed(dice.pick("int8", "int16", "int32", "int64"), "", this::number), typed(dice.pick("float", "double"), "", this::number));
    }

    private Shape logical() {
        var name = ",\"name\":\"org.apache.kafka.connect.data.";
        return dice.pick(typed("bytes", name + "Decimal\",\"parameters\":{\"scale\":\"" + dice.pick(0, 2, 2, 9, -1) + "\"}", () -> dice.pick(base64(), number())),
            typed("int32", name + "Date\"", () -> String.valueOf(dice.nextInt() >> dice.nextInt(20))),
            typed("int32", name + "Time\"", () -> String.valueOf(dice.nextInt(90_000_000))),
            typed("int64", name + "Timestamp\"", () -> String.valueOf(dice.nextLong() >> 14 + dice.nextInt(20))));
    }

    private Shape container(int depth) {
        var item = shape(depth);
        var values = ",\"values\":{" + item.members() + "}";
        return switch (dice.nextInt(6)) {
            case 0 -> typed("array", ",\"items\":{" + item.members() + "}", () -> several("[", "]", 3, item.payloads()));
            case 1 -> typed("map", ",\"keys\":{\"type\":\"string\"}" + values, () -> several("{", "}", 3, () -> string() + ":" + item.payloads().get()));
            case 2 -> typed("map", ",\"keys\":{\"type\":\"" + dice.pick("int8", "int64", "float", "double", "boolean") + "\"}" + values,
                () -> several("[", "]", 3, () -> "[" + number() + "," + item.payloads().get() + "]"));
            default -> struct(dice.some(0, 4, () -> shape(depth)));
        };
    }

    private Shape struct(List<Shape> fields) {
        var declared = new ArrayList<String>();
        for (var field : fields) {
            declared.add("{\"field\":\"f" + (dice.oneIn(60) ? 0 : declared.size()) + "\"," + field.members() + "}");
        }
        return typed("struct", ",\"fields\":[" + String.join(",", declared) + "]", () -> {
            var members = new ArrayList<String>();
            for (var field : fields) {
                members.add("\"f" + (dice.oneIn(25) ? dice.nextInt(6) : members.size()) + "\":" + field.payloads().get());
            }
            return "{" + String.join(",", members) + "}";
        });
    }
}
