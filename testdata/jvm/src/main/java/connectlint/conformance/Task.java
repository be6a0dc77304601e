package connectlint.conformance;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.internals.Plugin;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.runtime.TransformationStage;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.HeaderConverter;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.apache.kafka.connect.transforms.Transformation;
import org.apache.kafka.connect.transforms.predicates.Predicate;

/** The real converters and transformation stages of one connector, called in the worker's order. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Task {
    static final String CONNECTOR = "vector";

    /** The stage that was entered last, and so the one that threw or dropped the record. */
    String stage;

    private final Map<String, String> config;
    private final Map<String, TransformationStage> transforms = new LinkedHashMap<>();
    private Converter keyConverter;
    private Converter valueConverter;
    private HeaderConverter headerConverter;

    Task(Map<String, String> config) {
        this.config = config;
    }

    void start() throws ReflectiveOperationException {
        keyConverter = converter("key.converter", true);
        valueConverter = converter("value.converter", false);
        stage = "header.converter";
        headerConverter = Utils.newInstance(config.getOrDefault(stage, SimpleHeaderConverter.class.getName()), HeaderConverter.class);
        var settings = under("header.converter.");
        settings.put("converter.type", "header");
        headerConverter.configure(settings);
        for (String alias : config.containsKey("transforms") ? config.get("transforms").split(",") : new String[0]) {
            transforms.put(alias, transformationStage(alias));
        }
    }

    private Converter converter(String key, boolean isKey) throws ClassNotFoundException {
        stage = key;
        Converter converter = Utils.newInstance(config.get(key), Converter.class);
        converter.configure(under(key + "."), isKey);
        return converter;
    }

    private TransformationStage transformationStage(String alias) throws ReflectiveOperationException {
        stage = alias;
        var settings = under("transforms." + alias + ".");
        Transformation transformation = Utils.newInstance((String) settings.get("type"), Transformation.class);
        var predicateAlias = (String) settings.remove("predicate");
        boolean negate = Boolean.parseBoolean((String) settings.remove("negate"));
        transformation.config().parse(settings);
        transformation.configure(settings);
        var constructor = TransformationStage.class.getDeclaredConstructor(
            Plugin.class, String.class, String.class, boolean.class, Plugin.class, String.class, String.class, Function.class);
        constructor.setAccessible(true); // Its only public maker scans the class path for each config.
        Function<ClassLoader, LoaderSwap> keepLoader = LoaderSwap::new;
        return constructor.newInstance(
            predicateAlias == null ? null : predicate(predicateAlias), predicateAlias, null, negate, Plugin.wrapInstance(transformation, null, ""), alias, null, keepLoader);
    }

    private Plugin predicate(String alias) throws ClassNotFoundException {
        stage = alias;
        var settings = under("predicates." + alias + ".");
        Predicate predicate = Utils.newInstance((String) settings.get("type"), Predicate.class);
        predicate.configure(settings);
        return Plugin.wrapInstance(predicate, null, "");
    }

    private Map<String, Object> under(String prefix) {
        return new HashMap<>(new AbstractConfig(new ConfigDef(), config, false).originalsWithPrefix(prefix));
    }

    SinkRecord read(ConsumerRecord<byte[], byte[]> message) {
        stage = "key.converter";
        var key = keyConverter.toConnectData(message.topic(), message.headers(), message.key());
        stage = "value.converter";
        var value = valueConverter.toConnectData(message.topic(), message.headers(), message.value());
        stage = "header.converter";
        var headers = new ConnectHeaders();
        message.headers().forEach(header -> headers.add(header.key(), headerConverter.toConnectHeader(message.topic(), header.key(), header.value())));
        return new SinkRecord(message.topic(), message.partition(), key.schema(), key.value(), value.schema(), value.value(),
            message.offset(), timestampOf(message), message.timestampType(), headers);
    }

    static Long timestampOf(ConsumerRecord<?, ?> message) {
        return message.timestamp() < 0 ? null : message.timestamp();
    }

    /** Returns null for a record that is dropped. */
    ConnectRecord<?> transform(ConnectRecord<?> record) {
        for (var entry : transforms.entrySet()) {
            stage = entry.getKey();
            record = entry.getValue().apply(record);
            if (record == null) {
                break;
            }
        }
        return record;
    }

    ProducerRecord<byte[], byte[]> write(ConnectRecord<?> record) {
        stage = "header.converter";
        var headers = new RecordHeaders();
        record.headers().forEach(header -> headers.add(header.key(), headerConverter.fromConnectHeader(record.topic(), header.key(), header.schema(), header.value())));
        stage = "key.converter";
        byte[] key = keyConverter.fromConnectData(record.topic(), headers, record.keySchema(), record.key());
        stage = "value.converter";
        byte[] value = valueConverter.fromConnectData(record.topic(), headers, record.valueSchema(), record.value());
        stage = CONNECTOR;
        Topic.validate(record.topic());
        return new ProducerRecord<>(record.topic(), record.kafkaPartition(), record.timestamp(), key, value, headers);
    }
}
