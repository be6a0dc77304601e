package connectlint.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/** Emits the records in its config, without schemas, one for each poll. */
public final class ScriptedSource extends SourceConnector {
    private Map<String, String> config;

    @Override
    public String version() {
        return "1";
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef().define("records", ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "A JSON list of {topic, key, value, headers}.");
    }

    @Override
    public void start(Map<String, String> config) {
        this.config = config;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Emitter.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(config);
    }

    @Override
    public void stop() {}

    public static final class Emitter extends SourceTask {
        private final PlainJson json = new PlainJson();
        private Iterator<JsonNode> records;

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void start(Map<String, String> config) {
            try {
                records = PlainJson.MAPPER.readTree(config.get("records")).iterator();
            } catch (JsonProcessingException e) {
                throw new ConnectException(e);
            }
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            if (!records.hasNext()) {
                Thread.sleep(100);
                return null;
            }
            JsonNode next = records.next();
            var record = new SourceRecord(Map.of(), Map.of(), next.get("topic").textValue(), null,
                    null, json.read(next.get("key")), null, json.read(next.get("value")));
            next.path("headers").properties().forEach(header -> record.headers().add(header.getKey(), json.read(header.getValue()), null));
            return List.of(record);
        }

        @Override
        public void stop() {}
    }
}
