package connectlint.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;

/** Configures one of Kafka's transforms, mostly so that it suits the record that it will get. */
final class KafkaTransforms {
    private static final String PACKAGE = "org.apache.kafka.connect.transforms.";

    private final Dice dice;
    private final Samples samples;
    private final Map<String, String> config;
    private final String alias;
    private final boolean onKey;
    private final Object operand;

    KafkaTransforms(Dice dice, Samples samples, Map<String, String> config, String alias, ConnectRecord<?> record) {
        this.dice = dice;
        this.samples = samples;
        this.config = config;
        this.alias = alias;
        onKey = dice.oneIn(4);
        operand = onKey ? record.key() : record.value();
    }

    void add() {
        String name = dice.oneIn(50) ? "Filter" : dice.pick(("Cast Cast Cast DropHeaders ExtractField Flatten Flatten HeaderFrom HoistField InsertField InsertField InsertHeader"
            + " MaskField MaskField RegexRouter ReplaceField ReplaceField SetSchemaMetadata TimestampConverter TimestampConverter TimestampConverter TimestampRouter ValueToKey").split(" "));
        boolean hasVariants = !name.matches(".*Router|DropHeaders|InsertHeader|Filter|ValueToKey");
        set("type", PACKAGE + name + (hasVariants ? onKey ? "$Key" : "$Value" : ""));
        sometimes(3, "replace.null.with.default", () -> rarely("no", dice.pick("false", "false", "TRUE")));
        switch (name) {
            case "Cast" -> set("spec", hasFields() ? list(() -> field() + dice.pick(":", ":", " : ") + castType()) : castType());
            case "DropHeaders" -> set("headers", list(this::header));
            case "ExtractField" -> set("field", path());
            case "Flatten" -> sometimes(2, "delimiter", () -> dice.pick("_", "_", "", "__"));
            case "HeaderFrom" -> headerFrom();
            case "HoistField" -> set("field", anyName());
            case "InsertField" -> insertField();
            case "InsertHeader" -> insertHeader();
            case "MaskField" -> maskField();
            case "RegexRouter" -> regexRouter();
            case "ReplaceField" -> replaceField();
            case "SetSchemaMetadata" -> setSchemaMetadata();
            case "TimestampConverter" -> timestampConverter();
            case "TimestampRouter" -> timestampRouter();
            case "ValueToKey" -> set("fields", dice.oneIn(3) ? path() : list(this::field));
            default -> { }
        }
        if (dice.oneIn(name.equals("Filter") ? 1 : 5)) {
            predicate();
        }
    }

    private void headerFrom() {
        var fields = dice.some(1, 3, this::field);
        set("fields", String.join(",", fields));
        set("headers", rarely("h", String.join(",", dice.some(fields.size(), fields.size(), this::header))));
        set("operation", rarely("MOVE", dice.pick("move", "copy")));
    }

    private void insertField() {
        for (String kind : dice.some(1, 3, () -> dice.pick("topic", "partition", "offset", "timestamp", "static"))) {
            set(kind + ".field", (dice.oneIn(5) ? anyName() : kind) + dice.pick("", "", "?", "!"));
        }
        set("static.value", samples.text());
    }

    private void insertHeader() {
        set("header", header());
        set("value.literal", samples.text());
    }

    private void maskField() {
        set("fields", list(this::field));
        sometimes(3, "replacement", () -> rarely("", dice.pick("***", "0", "-1", "300", "1.75", "1e3", "99999999999999999999")));
    }

    private void regexRouter() {
        set("regex", rarely("(", dice.pick("(.*)", ".*", "([^.]+)\\.([^.]+)\\.(.*)", "ord|orders", "db\\.(.*?)", "(?<t>\\w+).*", "orders", "(?!tmp)(.+)")));
        set("replacement", dice.pick("$1", "$1_v", "new-$0", "new-$0", "all", "$3", "${t}", "$10", "\\1"));
    }

    private void replaceField() {
        sometimes(2, "exclude", () -> list(this::field));
        sometimes(4, "include", () -> list(this::field));
        sometimes(12, dice.pick("blacklist", "whitelist"), () -> list(this::field));
        sometimes(2, "renames", () -> list(() -> field() + rarely(dice.pick("", "::", ": "), ":") + dice.pick(anyName(), "x", "y", "z")));
    }

    private void setSchemaMetadata() {
        set(dice.oneIn(8) ? "unrelated" : "schema.name", "shop.Renamed");
        sometimes(2, "schema.version", () -> rarely("1.0", "2"));
    }

    private void timestampConverter() {
        if (hasFields()) {
            set("field", field(value -> value instanceof Long || value instanceof java.util.Date || value instanceof String text && text.length() > 5));
        }
        set("target.type", rarely("timestamp", dice.pick("string", "string", "unix", "Date", "Time", "Timestamp")));
        set("format", rarely(dice.pick("", "yyyy-MM-ddTHH", "'yyyy"), samples.datePattern));
        sometimes(3, "unix.precision", () -> rarely("minutes", dice.pick("seconds", "microseconds", "nanoseconds")));
    }

    private void timestampRouter() {
        sometimes(2, "topic.format", () -> dice.pick("${topic}.${timestamp}", "${timestamp}", "log-${topic}", "${topic}${timestamp}${timestamp}"));
        sometimes(2, "timestamp.format", () -> rarely("yyyyQ", samples.anyDatePattern()));
    }

    private void predicate() {
        String name = "if_" + alias;
        String prefix = "predicates." + name + ".";
        config.merge("predicates", name, (before, added) -> before + "," + added);
        config.put(prefix + "type", PACKAGE + "predicates." + dice.pick("HasHeaderKey", "RecordIsTombstone", "TopicNameMatches"));
        if (config.get(prefix + "type").endsWith("Key")) {
            config.put(prefix + "name", rarely("", header()));
        } else if (config.get(prefix + "type").endsWith("Matches")) {
            config.put(prefix + "pattern", rarely("[", dice.pick("orders", "ord", "db\\..*", ".*", ".*-\\d+")));
        }
        set("predicate", name);
        sometimes(2, "negate", () -> dice.pick("true", "true", "false"));
    }

    private String castType() {
        return rarely("bytes", dice.pick("int8", "int16", "int32", "int64", "float32", "float64", "boolean", "string", "string", "String"));
    }

    private boolean hasFields() {
        return (operand == null || operand instanceof Struct || operand instanceof Map) != dice.oneIn(30);
    }

    private String path() {
        String first = field();
        if (dice.nextBoolean()) {
            return first;
        }
        set("field.syntax.version", rarely("V3", dice.pick("V2", "v2")));
        var nested = names(child(operand, first));
        String quoted = first.contains(".") || dice.oneIn(5) ? "`" + first + "`" : first;
        return rarely(dice.pick("`a", "a.", "`a\\`.b`", "`a`b`.c", "`a`.", "``"), nested.isEmpty() ? quoted : quoted + "." + dice.from(nested));
    }

    private String field() {
        return field(value -> true);
    }

    private String field(Predicate<Object> suits) {
        var names = names(operand).stream().filter(name -> suits.test(child(operand, name))).toList();
        return names.isEmpty() || dice.oneIn(8) ? anyName() : dice.from(names);
    }

    private static List<String> names(Object value) {
        if (value instanceof Struct struct) {
            return struct.schema().fields().stream().map(Field::name).toList();
        }
        return value instanceof Map<?, ?> map ? map.keySet().stream().map(String::valueOf).toList() : new ArrayList<>();
    }

    private static Object child(Object value, String name) {
        if (value instanceof Struct struct) {
            return struct.schema().field(name) == null ? null : struct.get(name);
        }
        return value instanceof Map<?, ?> map ? map.get(name) : null;
    }

    private String anyName() {
        return rarely("", dice.from(Samples.NAMES));
    }

    private String header() {
        return dice.from(KafkaVectors.HEADERS);
    }

    private String list(Supplier<String> item) {
        return String.join(dice.pick(",", ", "), dice.some(1, 3, item));
    }

    private String rarely(String odd, String usual) {
        return dice.oneIn(40) ? odd : usual;
    }

    private void sometimes(int oneIn, String key, Supplier<String> value) {
        if (dice.oneIn(oneIn)) {
            set(key, value.get());
        }
    }

    /** Now and then a setting is forgotten. */
    private void set(String key, String value) {
        if (key.equals("type") || !dice.oneIn(100)) {
            config.put("transforms." + alias + "." + key, value);
        }
    }
}
