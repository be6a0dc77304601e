package connectlint.conformance;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.source.SourceRecord;

/** A connector's converter, transform and predicate settings, and one record. It must name its key and value converters. */
record Case(Map<String, String> config, SourceRecord emitted, ConsumerRecord<byte[], byte[]> consumed) {
    static Case source(Map<String, String> config, SourceRecord emitted) {
        return new Case(config, emitted, null);
    }

    static Case sink(Map<String, String> config, ConsumerRecord<byte[], byte[]> consumed) {
        return new Case(config, null, consumed);
    }
}
