package connectlint.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.source.SourceRecord;

/** Usage: KafkaVectors SEED COUNT. Chains of Kafka's own transforms, predicates and converters. */
public final class KafkaVectors {
    static final List<String> HEADERS = List.of("trace", "h", "source", "H");

    private final Dice dice;
    private final Samples samples;
    private Map<String, String> config = new TreeMap<>();

    private KafkaVectors(Dice dice) {
        this.dice = dice;
        samples = new Samples(dice);
    }

    public static void main(String[] args) throws Exception {
        Judge.print(args, dice -> new KafkaVectors(dice).generate());
    }

    /** Each transform is chosen for the record that reaches it, and most that throw are chosen again. */
    private Case generate() {
        Case subject = input();
        ConnectRecord<?> record = reach(subject, config);
        for (int length = 1 + dice.nextInt(5), i = 0; i < length && record != null; ) {
            var longer = new TreeMap<>(config);
            longer.merge("transforms", "t" + i, (before, added) -> before + "," + added);
            new KafkaTransforms(dice, samples, longer, "t" + i, record).add();
            var next = reach(subject, longer);
            if (next != null || dice.oneIn(3)) {
                config = longer;
                record = next;
                i++;
            }
        }
        return new Case(config, subject.emitted(), subject.consumed());
    }

    /** Returns null for a record that does not get through. */
    private static ConnectRecord<?> reach(Case subject, Map<String, String> config) {
        try {
            var task = new Task(config);
            task.start();
            return task.transform(subject.emitted() != null ? subject.emitted() : task.read(subject.consumed()));
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException(broken);
        } catch (RuntimeException thrown) {
            return null;
        }
    }

    private Case input() {
        var key = dice.oneIn(3) ? SchemaAndValue.NULL : data(2);
        var value = dice.oneIn(12) ? SchemaAndValue.NULL : data(10);
        converter("key.converter", key);
        converter("value.converter", value);
        var headers = new ConnectHeaders();
        dice.some(0, 2, () -> headers.addString(dice.from(HEADERS), dice.oneIn(10) ? null : samples.text()));
        var record = new SourceRecord(null, null, dice.pick("orders", "db.public.orders", "db.orders"), dice.pick(null, 0, 7),
            key.schema(), key.value(), value.schema(), value.value(), dice.oneIn(5) ? null : Math.abs(samples.millis()), headers);
        return dice.oneIn(3) ? Case.source(config, record) : sink(record);
    }

    private Case sink(SourceRecord record) {
        ProducerRecord<byte[], byte[]> written;
        try {
            var writer = new Task(config);
            writer.start();
            written = writer.write(record);
        } catch (ReflectiveOperationException | RuntimeException unwritable) {
            return Case.source(config, record);
        }
        return Case.sink(config, new ConsumerRecord<>(record.topic(), dice.nextInt(4), dice.nextInt(1000), record.timestamp() == null ? -1 : record.timestamp(),
            TimestampType.CREATE_TIME, 0, 0, written.key(), dice.oneIn(60) ? samples.text().getBytes(UTF_8) : written.value(), written.headers(), Optional.empty()));
    }

    private SchemaAndValue data(int scalarOneIn) {
        boolean scalar = dice.oneIn(scalarOneIn);
        if (dice.nextBoolean()) {
            return new SchemaAndValue(null, scalar ? samples.schemaless(1) : samples.map(3));
        }
        Schema schema = scalar ? samples.schema(1) : samples.struct(3);
        return new SchemaAndValue(schema, samples.value(schema));
    }

    private void converter(String key, SchemaAndValue data) {
        if (data.value() instanceof byte[] && dice.nextBoolean()) {
            config.put(key, "org.apache.kafka.connect.converters.ByteArrayConverter");
        } else if (dice.oneIn(data.value() instanceof String ? 2 : 15)) {
            config.put(key, "org.apache.kafka.connect.storage.StringConverter");
        } else {
            config.put(key, "org.apache.kafka.connect.json.JsonConverter");
            config.put(key + ".schemas.enable", String.valueOf(data.schema() != null != dice.oneIn(12)));
            if (dice.nextBoolean()) {
                config.put(key + ".replace.null.with.default", "false");
            }
        }
    }
}
