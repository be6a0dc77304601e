package connectlint.conformance;

import java.math.BigDecimal;
import java.text.SimpleDateFormat;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;

/** Random schemas and values, rich in the edge cases of numbers and dates. */
final class Samples {
    static final List<String> NAMES = List.of("id", "name", "ts", "amount", "a", "b", "user", "a.b", "a_b", "after", "Aa", "BB", "créé", "op");
    private static final long DAY = 86_400_000;

    private final Dice dice;
    /** Texts that are dates mostly have this pattern. */
    final String datePattern;

    Samples(Dice dice) {
        this.dice = dice;
        datePattern = anyDatePattern();
    }

    String anyDatePattern() {
        if (dice.oneIn(4)) {
            return String.join("", dice.some(1, 5, () -> String.valueOf("GyyMMddkHmsSEDFwWahKzZYuXL".charAt(dice.nextInt(26))).repeat(1 + dice.nextInt(4))
                + dice.pick("", "-", "-", ".", "_", " ", "'T'", "''")));
        }
        return dice.pick("yyyy-MM-dd", "yyyyMMdd", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "yyyy-MM-dd HH:mm:ss", "YYYY-MM-dd", "dd/MM/yy hh:mm a",
            "yyyy-MM-dd'T'HH:mm:ssZ", "EEE, d MMM yyyy HH:mm:ss z", "yyyy.MM", "HHmmss", "yyyy-MM-dd HH:mm:ss.SSSSSS", "yyyy-DDD");
    }

    Schema struct(int depth) {
        var builder = SchemaBuilder.struct();
        for (String name : names()) {
            builder.field(name, schema(depth - 1));
        }
        return described(dice.oneIn(3) ? builder.optional() : builder).build();
    }

    private List<String> names() {
        return dice.some(dice.oneIn(30) ? 0 : 2, dice.oneIn(12) ? 20 : 6, () -> dice.from(NAMES)).stream().distinct().toList();
    }

    Schema schema(int depth) {
        if (depth > 0 && dice.oneIn(6)) {
            return struct(depth);
        }
        var builder = depth > 0 && dice.oneIn(8) ? container(depth) : dice.oneIn(4) ? logical() : described(primitive());
        if (dice.nextBoolean()) {
            builder.optional();
        }
        if (builder.type().isPrimitive() && dice.oneIn(4)) {
            builder.defaultValue(present(builder));
        }
        return builder.build();
    }

    private SchemaBuilder container(int depth) {
        return dice.oneIn(3) ? SchemaBuilder.map(dice.oneIn(4) ? Schema.INT32_SCHEMA : Schema.STRING_SCHEMA, schema(depth - 1)) : SchemaBuilder.array(schema(depth - 1));
    }

    private SchemaBuilder logical() {
        return dice.pick(Date.builder(), Time.builder(), Timestamp.builder(), Timestamp.builder(), Decimal.builder(dice.pick(0, 2, 2, 9, -2)));
    }

    private SchemaBuilder primitive() {
        return SchemaBuilder.type(Schema.Type.valueOf(dice.pick("INT8 INT16 INT32 INT64 INT64 INT64 FLOAT32 FLOAT64 BOOLEAN STRING STRING STRING STRING BYTES".split(" "))));
    }

    private SchemaBuilder described(SchemaBuilder builder) {
        if (dice.oneIn(6)) {
            builder.name("shop.Order").version(dice.pick(null, 1, 3)).doc(dice.pick(null, "An order"));
        }
        return dice.oneIn(15) ? builder.parameter("unit", "kg") : builder;
    }

    Object value(Schema schema) {
        return schema.isOptional() && dice.oneIn(5) ? null : present(schema);
    }

    Object present(Schema schema) {
        return switch (String.valueOf(schema.name())) {
            case Date.LOGICAL_NAME -> new java.util.Date(millis() / DAY * DAY);
            case Time.LOGICAL_NAME -> new java.util.Date(Math.floorMod(millis(), DAY));
            case Timestamp.LOGICAL_NAME -> new java.util.Date(millis());
            case Decimal.LOGICAL_NAME -> BigDecimal.valueOf(whole(), Integer.parseInt(schema.parameters().get("scale")));
            default -> physical(schema);
        };
    }

    private Object physical(Schema schema) {
        return switch (schema.type()) {
            case INT8 -> (byte) whole();
            case INT16 -> (short) whole();
            case INT32 -> (int) whole();
            case INT64 -> whole();
            case FLOAT32 -> (float) fraction();
            case FLOAT64 -> fraction();
            case BOOLEAN -> dice.nextBoolean();
            case STRING -> text();
            case BYTES -> dice.pick(new byte[0], new byte[] {1, 2, 3}, new byte[] {-1, 0, 65, -128});
            case ARRAY -> dice.some(0, 3, () -> value(schema.valueSchema()));
            case MAP -> {
                var map = new HashMap<>();
                dice.some(0, 3, () -> map.put(present(schema.keySchema()), value(schema.valueSchema())));
                yield map;
            }
            case STRUCT -> {
                var struct = new Struct(schema);
                schema.fields().forEach(field -> struct.put(field, value(field.schema())));
                yield struct;
            }
        };
    }

    Map<String, Object> map(int depth) {
        Map<String, Object> map = dice.oneIn(4) ? new LinkedHashMap<>() : new HashMap<>();
        names().forEach(name -> map.put(name, schemaless(depth - 1)));
        return map;
    }

    Object schemaless(int depth) {
        if (depth > 0 && dice.oneIn(4)) {
            return dice.oneIn(3) ? dice.some(0, 3, () -> schemaless(depth - 1)) : map(depth);
        }
        return dice.oneIn(8) ? null : present(dice.oneIn(150) ? logical() : primitive());
    }

    long millis() {
        long newYear = 1_735_689_600_000L + dice.nextInt(12) * 365 * DAY;
        return switch (dice.nextInt(12)) {
            case 0 -> dice.nextLong(-80_000_000_000_000L, 300_000_000_000_000L);
            case 1 -> dice.nextLong(-2 * DAY, 2 * DAY);
            case 2, 3, 4 -> newYear + dice.nextLong(-8 * DAY, 8 * DAY);
            default -> dice.nextLong(2_000_000_000_000L);
        };
    }

    private long whole() {
        return dice.pick(dice.nextLong(-5, 300), dice.nextLong(100_000), millis(), millis() / 1000,
            dice.pick(0L, 1L, -1L, 3_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE, dice.nextLong()));
    }

    private double fraction() {
        return dice.pick(dice.nextInt(100_000) / 100.0, dice.nextGaussian() * Math.pow(10, dice.nextInt(-8, 22)), dice.pick(0.0, -0.0, 0.5, -1.5, 1e7, 3e9, 1e30));
    }

    String text() {
        if (dice.oneIn(3)) {
            return date();
        }
        return dice.nextBoolean() ? String.valueOf(dice.pick(dice.nextLong(-130, 130), whole(), fraction()))
            : dice.pick("", "Ada", "true", "TRUE", "yes", "007", "+5", " 1 ", "1.5", "1e3", "2f", "0x1p3", "NaN", "-Infinity", "1_0", "٤٢", "é\"\n😀", "{\"a\":1}", "[1,2]");
    }

    private String date() {
        String text;
        try {
            text = new SimpleDateFormat(datePattern).format(millis());
        } catch (IllegalArgumentException badPattern) {
            text = "2024-02-30";
        }
        if (text.endsWith("Z") || text.endsWith("UTC") || text.endsWith("+0000")) {
            text = text.replaceAll("(Z|UTC|\\+0000)$", dice.pick("$1", "$1", "$1", "+05:30", "-0800", "GMT+1:00", "GMT", "Z", "+01"));
        }
        int at = dice.nextInt(text.length() + 1);
        return dice.oneIn(4) ? text.substring(0, at) + dice.pick("", "9", " ", "-", "x") + text.substring(Math.min(text.length(), at + dice.nextInt(2))) : text;
    }
}
