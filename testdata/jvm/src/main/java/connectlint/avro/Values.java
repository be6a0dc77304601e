package connectlint.avro;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;

/** Makes random values, and prints values so that Go can print the same. */
final class Values {
    private static final List<String> TEXTS = List.of("", "x", "Acme Ltd", "naïve", "日本", "😀");

    private Values() {}

    static Object make(Schema schema, Random random) {
        return switch (schema.getType()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt() >> random.nextInt(32);
            case LONG -> random.nextLong() >> random.nextInt(64);
            case FLOAT -> random.nextInt(2000) / 10f - 100;
            case DOUBLE -> random.nextInt(2000) / 10d - 100;
            case STRING -> TEXTS.get(random.nextInt(TEXTS.size()));
            case BYTES -> ByteBuffer.wrap(bytes(random.nextInt(5), random));
            case FIXED -> new GenericData.Fixed(schema, bytes(schema.getFixedSize(), random));
            case ENUM -> new GenericData.EnumSymbol(schema, schema.getEnumSymbols().get(random.nextInt(3)));
            case UNION -> make(schema.getTypes().get(random.nextInt(schema.getTypes().size())), random);
            case ARRAY -> {
                var items = new ArrayList<>();
                for (int i = random.nextInt(3); i > 0; i--) {
                    items.add(make(schema.getElementType(), random));
                }
                yield items;
            }
            case MAP -> {
                var entries = new LinkedHashMap<String, Object>();
                for (int i = random.nextInt(3); i > 0; i--) {
                    entries.put(TEXTS.get(random.nextInt(TEXTS.size())), make(schema.getValueType(), random));
                }
                yield entries;
            }
            case RECORD -> {
                var record = new GenericData.Record(schema);
                schema.getFields().forEach(field -> record.put(field.pos(), make(field.schema(), random)));
                yield record;
            }
        };
    }

    private static byte[] bytes(int size, Random random) {
        var bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Prints text and bytes in hex, floats as bits, and a map in sorted order. */
    static String print(Schema schema, Object value) {
        return switch (schema.getType()) {
            case NULL, BOOLEAN, INT, LONG, ENUM -> String.valueOf(value);
            case FLOAT -> ((Float) value).isNaN() ? "NaN" : Integer.toHexString(Float.floatToIntBits((Float) value));
            case DOUBLE -> ((Double) value).isNaN() ? "NaN" : Long.toHexString(Double.doubleToLongBits((Double) value));
            case STRING -> text(value);
            case FIXED -> HexFormat.of().formatHex(((GenericFixed) value).bytes());
            case BYTES -> {
                var buffer = (ByteBuffer) value;
                yield HexFormat.of().formatHex(buffer.array(), buffer.position(), buffer.limit());
            }
            case UNION -> {
                int branch = GenericData.get().resolveUnion(schema, value);
                yield branch + ":" + print(schema.getTypes().get(branch), value);
            }
            case ARRAY -> ((List<?>) value).stream()
                    .map(item -> print(schema.getElementType(), item)).collect(Collectors.joining(",", "[", "]"));
            case MAP -> ((Map<?, ?>) value).entrySet().stream()
                    .map(entry -> text(entry.getKey()) + "=" + print(schema.getValueType(), entry.getValue()))
                    .sorted().collect(Collectors.joining(",", "[", "]"));
            case RECORD -> schema.getFields().stream()
                    .map(field -> print(field.schema(), ((GenericRecord) value).get(field.pos())))
                    .collect(Collectors.joining(",", "[", "]"));
        };
    }

    private static String text(Object value) {
        return HexFormat.of().formatHex(value.toString().getBytes(StandardCharsets.UTF_8));
    }
}
