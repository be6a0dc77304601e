package connectlint.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/** Appends each record that its task receives to a file, as a line of JSON without schemas. */
public final class RecordingSink extends SinkConnector {
    private Map<String, String> config;

    @Override
    public String version() {
        return "1";
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef().define("file", ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "The file to append to.");
    }

    @Override
    public void start(Map<String, String> config) {
        this.config = config;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Recorder.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(config);
    }

    @Override
    public void stop() {}

    public static final class Recorder extends SinkTask {
        private final PlainJson json = new PlainJson();
        private Path file;

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void start(Map<String, String> config) {
            file = Path.of(config.get("file"));
        }

        @Override
        public void put(Collection<SinkRecord> records) {
            for (SinkRecord record : records) {
                try {
                    Files.writeString(file, line(record) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }

        private ObjectNode line(SinkRecord record) {
            ObjectNode line = PlainJson.MAPPER.createObjectNode().put("topic", record.topic()).put("offset", record.originalKafkaOffset());
            line.putRawValue("key", new RawValue(json.write(record.keySchema(), record.key())));
            line.putRawValue("value", new RawValue(json.write(record.valueSchema(), record.value())));
            ObjectNode headers = line.putObject("headers");
            record.headers().forEach(header -> headers.putRawValue(header.key(), new RawValue(json.write(header.schema(), header.value()))));
            return line;
        }

        @Override
        public void stop() {}
    }
}
