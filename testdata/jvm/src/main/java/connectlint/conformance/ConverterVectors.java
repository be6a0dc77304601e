package connectlint.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.storage.HeaderConverter;

/**
 * Usage: ConverterVectors SEED COUNT. Prints a line of JSON for each case, in which one converter
 * reads some bytes and another writes the result. Bytes are spelled in Latin-1.
 */
public final class ConverterVectors {
    private final Dice dice;
    private final ConverterInput input;
    private final Map<List<String>, HeaderConverter> converters = new HashMap<>();
    private ConverterInput.Shape shape;
    private Schema previous;

    private ConverterVectors(long seed) {
        dice = new Dice(seed);
        input = new ConverterInput(dice);
        shape = input.shape(1);
    }

    public static void main(String[] args) throws Exception {
        var vectors = new ConverterVectors(Long.parseLong(args[0]));
        var mapper = new ObjectMapper();
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
            System.out.write(mapper.writeValueAsBytes(vectors.next()));
            System.out.println();
        }
    }

    /** A converter is its class within org.apache.kafka.connect, and then its settings. */
    private HeaderConverter converter(List<String> words) throws ClassNotFoundException {
        if (!converters.containsKey(words)) {
            var settings = new HashMap<>(Map.of("converter.type", "header"));
            words.stream().skip(1).map(word -> word.split("=", 2)).forEach(pair -> settings.put(pair[0], pair[1]));
            var converter = Utils.newInstance("org.apache.kafka.connect." + words.get(0) + "Converter", HeaderConverter.class);
            converter.configure(settings);
            converters.put(words, converter);
        }
        return converters.get(words);
    }

    private List<String> json(boolean schemas) {
        var words = new ArrayList<>(List.of("json.Json", "schemas.enable=" + schemas));
        words.addAll(dice.some(0, 2, () -> dice.pick("decimal.format=numeric", "replace.null.with.default=false")));
        return words;
    }

    private List<String> text() {
        return List.of("storage.String", "converter.encoding=" + (dice.oneIn(3) ? dice.pick("US-ASCII", "ISO-8859-1", "UTF-16", "UTF-16LE") : "UTF-8"));
    }

    private List<String> binary() {
        return List.of("converters." + dice.pick("ByteArray", "Boolean", "Short", "Integer", "Long", "Float", "Double"));
    }

    private Map<String, Object> next() throws ClassNotFoundException {
        var header = List.of("storage.SimpleHeader");
        shape = dice.oneIn(3) ? shape : input.shape(dice.nextInt(3));
        int kind = dice.nextInt(12);
        var reader = switch (kind) {
            case 0 -> binary();
            case 1 -> text();
            case 2, 3, 4 -> header;
            case 5, 6 -> json(false);
            case 7 -> List.of("json.Json", "schema.content={" + shape.members() + "}");
            default -> json(true);
        };
        byte[] bytes = dice.oneIn(60) ? null : switch (kind) {
            case 0 -> dice.oneIn(8) ? new byte[] {(byte) dice.nextInt(3)} : input.bytes(dice.pick(0, 2, 4, 4, 8, 8));
            case 1 -> reader.get(1).contains("16") ? input.string().getBytes(Charset.forName(reader.get(1).split("=")[1])) : input.encode(input.string());
            case 2, 3, 4 -> input.encode(input.headerText(2));
            case 5, 6 -> dice.oneIn(60) ? input.extreme().getBytes(UTF_8) : input.encode(input.json(3));
            case 7 -> input.encode(shape.payloads().get());
            default -> input.encode(input.envelope(shape));
        };
        var writer = dice.pick(json(true), json(true), json(false), text(), header, kind == 0 ? reader : dice.oneIn(3) ? binary() : json(false));
        return judge(reader, bytes, writer);
    }

    private Map<String, Object> judge(List<String> reader, byte[] bytes, List<String> writer) throws ClassNotFoundException {
        var vector = new LinkedHashMap<String, Object>();
        vector.put("reader", reader);
        vector.put("bytes", bytes == null ? null : new String(bytes, ISO_8859_1));
        SchemaAndValue data;
        try {
            data = Objects.requireNonNullElse(converter(reader).toConnectHeader("t", "h", bytes), SchemaAndValue.NULL);
        } catch (RuntimeException e) {
            return vector;
        }
        var described = describe(data.schema()) + " " + describe(data.value());
        if (!UTF_8.newEncoder().canEncode(described)) {
            return next(); // A Go string cannot hold half of a surrogate pair.
        }
        vector.put("data", described);
        // Transforms can leave a value with no schema, or with one that it does not fit.
        var beside = dice.oneIn(5) ? dice.pick("none", "previous") : "own";
        var schema = beside.equals("own") ? data.schema() : beside.equals("none") ? null : previous;
        previous = data.schema();
        vector.put("schema", beside);
        vector.put("valid", schema != null && isValid(schema, data.value()));
        if (writer.get(0).equals("storage.String") && described.contains("bytes(")) {
            return vector; // It would print an address.
        }
        vector.put("writer", writer);
        try {
            byte[] written = converter(writer).fromConnectHeader("t", "h", schema, data.value());
            vector.put("written", written == null ? null : new String(written, ISO_8859_1));
        } catch (RuntimeException e) {
            vector.put("refused", true);
        }
        return vector;
    }

    private static boolean isValid(Schema schema, Object value) {
        try {
            ConnectSchema.validateValue(schema, value);
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** Spells out a schema or a value with nothing lost, as analyzer/convert's tests do. */
    private static String describe(Object value) {
        if (value instanceof Schema schema) {
            var type = schema.type();
            var parameters = Objects.requireNonNullElse(schema.parameters(), Map.<String, String>of()).entrySet().stream().map(p -> List.of(p.getKey(), p.getValue()));
            var inner = switch (type) {
                case STRUCT -> schema.fields().stream().flatMap(field -> Stream.of(field.name(), field.schema()));
                case MAP -> Stream.of(schema.keySchema(), schema.valueSchema());
                case ARRAY -> Stream.of(schema.valueSchema());
                default -> Stream.of();
            };
            return all(type.getName(), Stream.of(schema.isOptional(), Objects.toString(schema.name(), ""), schema.version(),
                Objects.toString(schema.doc(), ""), schema.defaultValue(), parameters.toList(), inner.toList()));
        } else if (value instanceof Struct struct) {
            return all("struct", struct.schema().fields().stream().map(field -> struct.getWithoutDefault(field.name())));
        } else if (value instanceof List<?> list) {
            return all("", list.stream());
        } else if (value instanceof Map<?, ?> map) {
            return all("map", map.entrySet().stream().flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())));
        } else if (value instanceof byte[] bytes) {
            return "bytes(" + HexFormat.of().formatHex(bytes) + ")";
        } else if (value instanceof Date date) {
            return "Date(" + date.getTime() + " " + date + ")";
        } else if (value instanceof Number) {
            return (value instanceof BigDecimal ? "Decimal" : ConnectSchema.schemaType(value.getClass()).getName()) + "(" + value + ")";
        }
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }

    private static String all(String name, Stream<?> parts) {
        var described = new ArrayList<String>();
        parts.toList().forEach(part -> described.add(describe(part)));
        return name + "(" + String.join(" ", described) + ")";
    }
}
