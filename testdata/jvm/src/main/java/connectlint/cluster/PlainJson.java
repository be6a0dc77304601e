package connectlint.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.json.JsonConverter;

/** Connect's data as JSON without schemas. */
final class PlainJson {
    static final ObjectMapper MAPPER = new ObjectMapper();

    private final JsonConverter converter = new JsonConverter();

    PlainJson() {
        converter.configure(Map.of("schemas.enable", "false"), false);
    }

    Object read(JsonNode node) {
        return node == null ? null : converter.toConnectData("", node.toString().getBytes(StandardCharsets.UTF_8)).value();
    }

    String write(Schema schema, Object value) {
        byte[] json = converter.fromConnectData("", schema, value);
        return json == null ? "null" : new String(json, StandardCharsets.UTF_8);
    }
}
