package connectlint.conformance;

import connectlint.conformance.ChangeEvents.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.source.SourceRecord;

/** Chains of Debezium's transforms, mixed with Kafka's, over change events. */
public final class DebeziumVectors {
    private static final String DEBEZIUM = "io.debezium.transforms.";
    private static final String KAFKA = "org.apache.kafka.connect.transforms.";
    /** For a class path with a release before 3.2, which has other delete keys and no ToLogicalTopicRouter. */
    private static final boolean LEGACY = Boolean.getBoolean("debezium.legacy");

    private final Dice dice;
    private final Map<String, String> config = new HashMap<>();
    private final List<String> aliases = new ArrayList<>();

    private DebeziumVectors(Dice dice) {
        this.dice = dice;
    }

    public static void main(String[] args) throws Exception {
        Judge.print(args, dice -> new DebeziumVectors(dice).generate());
    }

    private Case generate() {
        Kind kind = dice.pick(Kind.TABLE, Kind.TABLE, Kind.TABLE, Kind.OUTBOX, Kind.COLLECTION);
        SourceRecord record = new ChangeEvents(dice, kind).next();
        for (String side : List.of("key", "value")) {
            config.put(side + ".converter", JsonConverter.class.getName());
            config.put(side + ".converter.schemas.enable", String.valueOf(!dice.oneIn(10)));
        }
        var consumed = dice.oneIn(5) ? onTopic(record) : null;
        if (kind == Kind.TABLE || dice.oneIn(4)) {
            dice.some(0, 2, () -> dice.nextInt(11)).forEach(this::addAny);
        }
        switch (dice.oneIn(15) ? dice.pick(Kind.values()) : kind) {
            case OUTBOX -> addEventRouter();
            case COLLECTION -> addDocumentUnwrap();
            default -> addAny(dice.pick(11, 11, dice.nextInt(8)));
        }
        if (dice.oneIn(4)) {
            addAny(dice.nextInt(12));
        }
        config.put("transforms", String.join(",", aliases));
        return consumed == null ? Case.source(config, record) : Case.sink(config, consumed);
    }

    private ConsumerRecord<byte[], byte[]> onTopic(SourceRecord record) {
        var writer = new Task(config);
        try {
            writer.start();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        var out = writer.write(record);
        return new ConsumerRecord<>(out.topic(), 0, 7, 1700000000123L, TimestampType.CREATE_TIME, -1, -1, out.key(), out.value(), out.headers(), Optional.empty());
    }

    private void addAny(int which) {
        switch (which) {
            case 0, 1 -> addRouter();
            case 2 -> addHeaderToValue();
            case 3, 4 -> addTimezoneConverter();
            case 5 -> addPartitionRouting();
            case 6, 7 -> {
                add(DEBEZIUM + "ExtractChangedRecordState");
                set("header.changed.name", "changed", "changed", " ");
                set("header.unchanged.name", "same");
            }
            case 8 -> {
                add(KAFKA + "ReplaceField$Value");
                set("exclude", "before", "source", "transaction", "op", "ts_ms", "note", "after");
            }
            case 9 -> {
                add(KAFKA + dice.pick("ExtractField$Key", "ExtractField$Key", "HoistField$Value", "Flatten$Value"));
                set("field", "id");
            }
            case 10 -> {
                add(KAFKA + "InsertField$Value");
                set("topic.field", "from", "table", "__deleted");
            }
            default -> addRowUnwrap();
        }
    }

    private void addRowUnwrap() {
        add(DEBEZIUM + "ExtractNewRecordState");
        unwrapOptions();
        maybe(6, "route.by.field", "status", "status", "note", "id", "missing", "");
        maybe(4, "replace.null.with.default", "true", "false");
        if (dice.oneIn(3)) {
            set("drop.fields.header.name", "same", "same", "same", "trace");
            maybe(2, "drop.fields.from.key", "true");
            maybe(2, "drop.fields.keep.schema.compatible", "false");
        }
    }

    private void addDocumentUnwrap() {
        add("io.debezium.connector.mongodb.transforms.ExtractNewDocumentState");
        unwrapOptions();
        maybe(4, "array.encoding", "document", "array");
        maybe(3, "flatten.struct", "true");
        maybe(3, "flatten.struct.delimiter", ".", "__");
        maybe(3, "delete.tombstone.handling.mode.rewrite-with-id", "true");
        maybe(4, "field.name.adjustment.mode", "avro", "avro_unicode", "none");
    }

    private void unwrapOptions() {
        if (LEGACY && !dice.oneIn(4)) {
            set("delete.handling.mode", "drop", "none", "rewrite", "rewrite");
            maybe(2, "drop.tombstones", "true", "false", "false");
        } else if (!dice.oneIn(5)) {
            set("delete.tombstone.handling.mode", "drop", "tombstone", "rewrite", "rewrite", "rewrite-with-tombstone", "REWRITE-WITH-TOMBSTONE", "delete-to-tombstone",
                dice.oneIn(4) ? "none" : "rewrite");
        }
        for (String list : List.of("add.fields", "add.headers")) {
            maybe(2, list, String.join(dice.pick(",", ", "), dice.some(1, 3, () -> dice.oneIn(8)
                ? dice.pick("transaction", "updateDescription", "after.note", "before.id", "op.x", "nope.x", "a:b:c", "", "source.op", "table:note", "deleted", "from")
                : dice.pick("op", "table", "lsn", "source.ts_ms", "ts_ms", "ts_us", "db:database", "source.db", "snapshot", "id", "total_order", "name"))));
            maybe(5, list + ".prefix", "", "cdc_");
        }
    }

    private void addRouter() {
        add(DEBEZIUM + (LEGACY || !dice.oneIn(3) ? "ByLogicalTableRouter" : "ToLogicalTopicRouter"));
        set("topic.regex", "(.*)\\.orders.*", "(.*)\\.public\\.(.*)", "(.*)", "(shop.*)", dice.pick("(orders)", "(", "(.*?)"));
        set("topic.replacement", "$1.all", "$1", "all-1", "1.$1", dice.pick("$2", "$1", ""));
        maybe(4, "key.enforce.uniqueness", "false");
        maybe(4, "key.field.name", "shard", "shard", "id");
        maybe(4, "schema.name.adjustment.mode", "avro", "avro_unicode", "none");
        if (dice.oneIn(4)) {
            set("key.field.regex", ".*_(\\d)", "shop\\.(.*)");
            set("key.field.replacement", "$1", "s$1", "$1", dice.pick("$3", ""));
        }
    }

    private void addEventRouter() {
        add(DEBEZIUM + "outbox.EventRouter");
        maybe(2, "table.expand.json.payload", "true");
        maybe(3, "table.json.payload.null.behavior", "optional_bytes");
        maybe(3, "table.json.payload.empty.array.behavior", "optional_string");
        maybe(6, "field.name.adjustment.mode", "avro");
        maybe(3, "route.tombstone.on.empty.payload", "true");
        maybe(8, "table.field.event.id", "note", "missing");
        maybe(8, "table.field.event.key", "id", "note", "missing");
        maybe(10, "table.field.event.payload", "note", "extra");
        maybe(5, "table.field.event.timestamp", "at", "at", "at", "id");
        maybe(5, "table.field.event.schema.version", "id", "id", "note");
        maybe(4, "table.op.invalid.behavior", "fatal", "error");
        maybe(8, "route.by.field", "status", "note", "id");
        maybe(8, "route.topic.regex", "(?<routedByValue>p.*)", "(.*)");
        maybe(4, "route.topic.replacement", "${routedByValue}.events", "events");
        maybe(3, "table.field.additional.missing", "ignore");
        maybe(2, "table.fields.additional.placement", String.join(",", dice.some(1, 3, () -> dice.oneIn(8)
            ? dice.pick("missing:header", "missing:envelope", "note:partition", "note:body", "note", "note:envelope:payload")
            : dice.pick("status:header:state", "note:header", "note:envelope", "status:ENVELOPE:state", " at:envelope", "id:partition"))));
    }

    private void addHeaderToValue() {
        add(DEBEZIUM + "HeaderToValue");
        set("headers", "trace,attempt", "attempt, trace", "changed,trace", "__op,same", dice.pick("trace", "a b,c", "trace,attempt"));
        set("fields", String.join(",", dice.some(2, 2, () -> dice.pick("t", "u", "v", "note", "source.t", "after.t", "before.t", "meta.t", "meta.u", "op.t", "after.a.b", "a.b.c"))));
        set("operation", "copy", "move", "MOVE");
    }

    private void addTimezoneConverter() {
        add(DEBEZIUM + "TimezoneConverter");
        set("converted.timezone", "America/New_York", "America/New_York", "Asia/Kolkata", "+05:30", "-08:00", "UTC", "Australia/Lord_Howe",
            dice.pick("PST", "EST", "+25:00", "Mars/Base", "+01:00:30", "+0530"));
        for (String list : List.of("include.list", "exclude.list")) {
            maybe(4, list, "source:orders", "source:orders:at", "topic:shop.public.orders:extra", "orders:after.at", "source:orders:source.ts_ms,orders:source.ts_ns",
                "source:other:at,orders_2:before.at", "shop.public.orders:at", dice.pick("orders", "source:a:b,source:c:d", "SOURCE:orders:at", "topic:orders"));
        }
    }

    private void addPartitionRouting() {
        add(DEBEZIUM + "partitions.PartitionRouting");
        set("partition.payload.fields", String.join(",", dice.some(1, 2, () ->
            dice.pick("change.id", "change.status", "change.note", "change.extra", "change.at", "source.table", "op", "before.id", "transaction.id", "change.missing", "op.x", "id"))));
        set("partition.topic.num", "2", "12", "1000", "1000", dice.pick("0", "7"));
        maybe(2, "partition.hash.function", "murmur", "murmur", "other");
    }

    private void add(String type) {
        aliases.add("t" + aliases.size());
        set("type", type);
    }

    private void set(String key, String... choices) {
        config.put("transforms." + aliases.get(aliases.size() - 1) + "." + key, dice.pick(choices));
    }

    private void maybe(int oneIn, String key, String... choices) {
        if (dice.oneIn(oneIn)) {
            set(key, choices);
        }
    }
}
