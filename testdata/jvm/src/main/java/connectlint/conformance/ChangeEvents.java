package connectlint.conformance;

import static org.apache.kafka.connect.data.Schema.INT32_SCHEMA;
import static org.apache.kafka.connect.data.Schema.INT64_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_INT64_SCHEMA;
import static org.apache.kafka.connect.data.Schema.OPTIONAL_STRING_SCHEMA;
import static org.apache.kafka.connect.data.Schema.STRING_SCHEMA;

import io.debezium.config.Configuration;
import io.debezium.connector.mongodb.MongoDbSchema;
import io.debezium.connector.mysql.MySqlConnectorConfig;
import io.debezium.connector.postgresql.PostgresConnectorConfig;
import io.debezium.data.Envelope;
import io.debezium.data.Json;
import io.debezium.pipeline.txmetadata.TransactionMonitor;
import io.debezium.schema.SchemaFactory;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/** What Debezium's connectors emit, with their own source blocks. */
final class ChangeEvents {
    enum Kind { TABLE, OUTBOX, COLLECTION }

    private static final Configuration CONFIG = Configuration.from(Map.of("topic.prefix", "shop"));
    private static final Schema POSTGRES = new PostgresConnectorConfig(CONFIG).getSourceInfoStructMaker().schema();
    private static final Schema MYSQL = new MySqlConnectorConfig(CONFIG).getSourceInfoStructMaker().schema();
    private static final Schema MONGO = SchemaFactory.get().sourceInfoSchemaBuilder().field("collection", STRING_SCHEMA).build();
    private static final Schema JSON = Json.builder().optional().build();

    private final Dice dice;
    private final Kind kind;
    private final String table;
    private final String topic;

    ChangeEvents(Dice dice, Kind kind) {
        this.dice = dice;
        this.kind = kind;
        table = kind == Kind.OUTBOX ? "outbox" : dice.pick("orders", "orders", "orders_2", "line-items");
        topic = "shop.public." + table;
    }

    SourceRecord next() {
        var keyColumn = kind == Kind.COLLECTION ? STRING_SCHEMA : INT32_SCHEMA;
        var key = new Struct(SchemaBuilder.struct().name(topic + ".Key").field("id", keyColumn).build())
            .put("id", kind == Kind.COLLECTION ? dice.pick("7", "\"k\"", "{\"$oid\": \"5f1e2d3c4b5a69788796a5b4\"}", "{\"a\": 1, \"b\": \"x\"}") : dice.nextInt(99));
        var record = switch (dice.nextInt(22)) {
            case 0, 1 -> of(topic, key, null);
            case 2 -> sideRecord("__debezium-heartbeat.shop", "common.ServerNameKey", "common.Heartbeat");
            case 3 -> sideRecord("shop", "mysql.SchemaChangeKey", "mysql.SchemaChangeValue");
            case 4 -> of(topic, key, fill(columns().build()));
            case 5 -> new SourceRecord(null, null, topic, null, STRING_SCHEMA, "k", null, dice.pick("text", Map.of("op", "c")));
            default -> of(topic, dice.oneIn(12) ? null : key, event());
        };
        if (dice.oneIn(2)) {
            record.headers().addString("trace", "t-1").addInt("attempt", 2);
        }
        if (dice.oneIn(6)) {
            record.headers().add("same", dice.pick(List.of("note", "id"), List.of("status")), SchemaBuilder.array(STRING_SCHEMA).build()).addString("trace", "t-2");
        }
        return record;
    }

    private SourceRecord of(String topic, Struct key, Struct value) {
        return new SourceRecord(null, null, topic, dice.pick(null, null, 1), key == null ? null : key.schema(), key,
            value == null ? null : value.schema(), value, dice.pick(null, 1700000000123L));
    }

    private SourceRecord sideRecord(String topic, String keyName, String valueName) {
        return of(topic, fill(SchemaBuilder.struct().name("io.debezium.connector." + keyName).field("serverName", STRING_SCHEMA).build()),
            fill(SchemaBuilder.struct().name("io.debezium.connector." + valueName).field("ts_ms", INT64_SCHEMA).build()));
    }

    private Struct event() {
        String op = kind == Kind.OUTBOX && !dice.oneIn(4) ? "c" : dice.pick("c", "c", "r", "u", "u", "u", "d", "d", "d", "t");
        var event = new Struct(kind == Kind.COLLECTION ? documentEnvelope() : Envelope.defineSchema().withName(topic + ".Envelope")
            .withRecord(columns().build()).withSource(dice.pick(POSTGRES, MYSQL)).withTransaction(TransactionMonitor.TRANSACTION_BLOCK_SCHEMA).build().schema());
        Supplier<Object> state = () -> kind == Kind.COLLECTION ? object(0, true) : fill(event.schema().field("after").schema());
        for (Field field : event.schema().fields()) {
            event.put(field, switch (field.name()) {
                case "op" -> op;
                case "before" -> List.of("u", "d").contains(op) && !dice.oneIn(kind == Kind.COLLECTION ? 2 : 8) ? state.get() : null;
                case "after" -> List.of("d", "t").contains(op) || kind == Kind.COLLECTION && op.equals("u") && dice.oneIn(2) ? null : state.get();
                case "updateDescription" -> op.equals("u") ? new Struct(field.schema()).put("updatedFields", dice.pick(object(0, true), "{\"a.b\": 1}", null))
                    .put("removedFields", dice.pick(null, List.of("a"))) : null;
                default -> value(field);
            });
        }
        return event;
    }

    /** MongoDbSchema builds this only for a running task. */
    private Schema documentEnvelope() {
        return SchemaBuilder.struct().name(topic + ".Envelope").field("before", JSON).field("after", JSON)
            .field("updateDescription", MongoDbSchema.UPDATED_DESCRIPTION_SCHEMA).field("source", MONGO).field("op", OPTIONAL_STRING_SCHEMA)
            .field("ts_ms", OPTIONAL_INT64_SCHEMA).field("transaction", TransactionMonitor.TRANSACTION_BLOCK_SCHEMA).build();
    }

    private SchemaBuilder columns() {
        var row = SchemaBuilder.struct().optional().name(topic + ".Value").field("id", INT32_SCHEMA);
        if (kind == Kind.OUTBOX) {
            row.field("aggregatetype", dice.oneIn(9) ? OPTIONAL_STRING_SCHEMA : STRING_SCHEMA).field("aggregateid", STRING_SCHEMA)
                .field("payload", dice.pick(JSON, JSON, OPTIONAL_STRING_SCHEMA));
        }
        row.field("status", dice.pick(STRING_SCHEMA, SchemaBuilder.string().optional().defaultValue("new").build())).field("note", OPTIONAL_STRING_SCHEMA);
        row.field("at", dice.pick(time(SchemaBuilder.int64(), "Timestamp"), time(SchemaBuilder.int64(), "MicroTimestamp"), time(SchemaBuilder.int64(), "NanoTimestamp"),
            time(SchemaBuilder.string(), "ZonedTimestamp"), time(SchemaBuilder.int64().defaultValue(0L), "Timestamp"), Timestamp.builder().optional().build(), OPTIONAL_INT64_SCHEMA));
        return row.field("extra", dice.pick(Decimal.builder(2).optional().build(), Schema.OPTIONAL_BYTES_SCHEMA, Schema.FLOAT64_SCHEMA, Schema.BOOLEAN_SCHEMA,
            time(SchemaBuilder.string(), "ZonedTime"), time(SchemaBuilder.int32(), "Date"), time(SchemaBuilder.int64(), "Timestamp")));
    }

    private static Schema time(SchemaBuilder builder, String name) {
        return builder.optional().name("io.debezium.time." + name).version(1).build();
    }

    private Struct fill(Schema schema) {
        var struct = new Struct(schema);
        schema.fields().forEach(field -> struct.put(field, value(field)));
        return struct;
    }

    private Object value(Field field) {
        Schema schema = field.schema();
        if (List.of("table", "collection").contains(field.name())) {
            return table;
        } else if (schema.isOptional() && dice.oneIn(field.name().equals("transaction") ? 2 : 6)) {
            return null;
        } else if (field.name().equals("payload")) {
            return dice.oneIn(6) ? dice.pick("", " ", "text", "[1]", "{\"a\":", "{} 1") : object(0, false);
        }
        // Summer, the hour that New York skips, the one that it repeats, and before 1970.
        long millis = dice.pick(1689000000123L, 1710037800000L, 1730597400000L, -86400001L);
        String name = String.valueOf(schema.name()) + field.name();
        return switch (schema.type()) {
            case STRUCT -> fill(schema);
            case INT32 -> dice.nextInt(3);
            case INT64 -> name.contains("data.Timestamp") ? new Date(millis) : millis * (name.matches(".*(Micro.*|ts_us)") ? 1000 : name.matches(".*(Nano.*|ts_ns)") ? 1000000 : 1);
            case FLOAT64 -> dice.pick(1.5, -0.25);
            case BOOLEAN -> dice.nextBoolean();
            case BYTES -> name.contains("Decimal") ? BigDecimal.valueOf(dice.pick(1999, -5), 2) : new byte[] {1, (byte) dice.pick(2, 200).intValue()};
            default -> name.contains("ZonedTimestamp") ? dice.pick("2024-03-10T02:30:00Z", "2024-11-03T01:30:00.120000Z", "2023-07-01T23:59:59.123456+05:30")
                : name.contains("ZonedTime") ? dice.pick("10:15:30Z", "23:59:00.5+02:00") : dice.pick("new", "paid", "paid", "Order", "née 日本 and a long tail", " ");
        };
    }

    private String object(int depth, boolean extended) {
        return dice.some(depth == 0 ? 1 : 0, 3, () -> "\"" + dice.pick("a", "a", "b", "_id", "note", "first name", "2nd") + "\": " + json(depth + 1, extended))
            .stream().collect(Collectors.joining(", ", "{", "}"));
    }

    private String json(int depth, boolean extended) {
        int form = dice.nextInt(depth > 2 ? 5 : 9);
        if (form == 5) {
            return object(depth, extended);
        } else if (form > 5) {
            String first = json(depth + 1, extended);
            return "[" + String.join(", ", dice.some(0, 3, () -> dice.oneIn(4) ? json(depth + 1, extended) : first)) + "]";
        } else if (extended && form > 2) {
            return dice.pick("{\"$oid\": \"5f1e2d3c4b5a69788796a5b4\"}", "{\"$date\": 1700000000123}", "{\"$date\": \"2024-01-02T03:04:05.678Z\"}", "{\"$numberLong\": \"5\"}",
                "{\"$numberDecimal\": \"19.90\"}", "{\"$binary\": \"AQI=\",\"$type\": \"00\"}", "{\"$timestamp\": {\"t\": 1700000000,\"i\": 1}}");
        }
        return dice.pick("1", "-7", "3000000000", "2.5", "1e3", "\"x\"", "\"\\u00e9\"", "true", "null", extended ? "0" : "99999999999999999999");
    }
}
