package connectlint.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.StreamSupport;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;

/**
 * Turns records into trees that JSON can hold with no type lost. analyzer/dryrun reads them back.
 * A value is null, a boolean, a string, or a list that starts with its type.
 */
final class Encoding {
    private Encoding() {}

    static Map<String, Object> record(ConnectRecord<?> record) {
        var headers = StreamSupport.stream(record.headers().spliterator(), false)
            .map(header -> object("name", header.key(), "schema", schema(header.schema()), "value", value(header.schema(), header.value())));
        return object("topic", record.topic(), "partition", record.kafkaPartition(), "timestamp", record.timestamp(),
            "key", data(record.keySchema(), record.key()), "value", data(record.valueSchema(), record.value()), "headers", headers.toList());
    }

    static Map<String, Object> message(String topic, Integer partition, Long timestamp, byte[] key, byte[] value, Headers headers) {
        return object("topic", topic, "partition", partition, "timestamp", timestamp, "key", payload(key), "value", payload(value),
            "headers", Arrays.stream(headers.toArray()).map(header -> object("name", header.key(), "value", payload(header.value()).get("value"))).toList());
    }

    /** Bytes that are UTF-8 are written as text, which is easier to read and to compress. */
    private static Map<String, Object> payload(byte[] bytes) {
        boolean isText = bytes != null && Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
        return data(null, isText ? new String(bytes, UTF_8) : bytes);
    }

    private static Map<String, Object> data(Schema schema, Object value) {
        return object("schema", schema(schema), "value", value(schema, value));
    }

    private static Map<String, Object> schema(Schema schema) {
        if (schema == null) {
            return null;
        }
        var type = schema.type();
        return object("type", type.getName(), "optional", schema.isOptional() ? true : null, "name", schema.name(), "version", schema.version(),
            "doc", schema.doc(), "parameters", schema.parameters() == null ? null : new TreeMap<>(schema.parameters()),
            // A struct's default may refer to the schema that it is part of.
            "default", value(schema.defaultValue() instanceof Struct own ? own.schema() : schema, schema.defaultValue()),
            "fields", type != Schema.Type.STRUCT ? null : schema.fields().stream().map(f -> object("name", f.name(), "schema", schema(f.schema()))).toList(),
            "key", type == Schema.Type.MAP ? schema(schema.keySchema()) : null,
            "value", type == Schema.Type.MAP || type == Schema.Type.ARRAY ? schema(schema.valueSchema()) : null);
    }

    /** A struct spells out its schema only when that is not the expected one. */
    private static Object value(Schema expected, Object value) {
        var out = new ArrayList<Object>();
        if (value instanceof Struct struct) {
            out.add("struct");
            out.add(Objects.equals(struct.schema(), expected) ? null : schema(struct.schema()));
            struct.schema().fields().forEach(field -> out.add(value(field.schema(), struct.getWithoutDefault(field.name()))));
        } else if (value instanceof List<?> list) {
            out.add("array");
            list.forEach(item -> out.add(value(is(expected, Schema.Type.ARRAY) ? expected.valueSchema() : null, item)));
        } else if (value instanceof Map<?, ?> map) {
            out.add(map instanceof LinkedHashMap ? "linked" : "map");
            boolean described = is(expected, Schema.Type.MAP);
            map.forEach((key, item) -> {
                out.add(value(described ? expected.keySchema() : null, key));
                out.add(value(described ? expected.valueSchema() : null, item));
            });
        } else {
            return scalar(value);
        }
        return out;
    }

    private static Object scalar(Object value) {
        if (value instanceof BigDecimal decimal) {
            return List.of("decimal", decimal.unscaledValue().toString(), String.valueOf(decimal.scale()));
        } else if (value instanceof Number) {
            return List.of(ConnectSchema.schemaType(value.getClass()).getName(), value.toString());
        } else if (value instanceof Date date) {
            return List.of("instant", String.valueOf(date.getTime()));
        } else if (value instanceof byte[] bytes) {
            return List.of("bytes", Base64.getEncoder().encodeToString(bytes));
        }
        return value instanceof ByteBuffer buffer ? scalar(Utils.toArray(buffer)) : value;
    }

    private static boolean is(Schema schema, Schema.Type type) {
        return schema != null && schema.type() == type;
    }

    /** Takes names and values in turn, and leaves out the nulls. */
    private static Map<String, Object> object(Object... members) {
        var object = new LinkedHashMap<String, Object>();
        for (int i = 0; i < members.length; i += 2) {
            if (members[i + 1] != null) {
                object.put((String) members[i], members[i + 1]);
            }
        }
        return object;
    }
}
