package connectlint.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/**
 * Usage: Vectors SEED COUNT. Prints a JSON line for each valid, corrupt or evolved record and each
 * container file, with what Apache Avro reads from it. "read" is absent where Avro throws.
 */
public final class Vectors {
    private static final List<String> CODECS = List.of("null", "deflate", "snappy", "zstandard", "bzip2");

    private final Random random;

    private Vectors(long seed) {
        random = new Random(seed);
    }

    public static void main(String[] args) throws IOException {
        // A corrupt length would otherwise allocate gigabytes before it fails.
        System.setProperty("org.apache.avro.limits.bytes.maxLength", "1000000");
        System.setProperty("org.apache.avro.limits.string.maxLength", "1000000");
        System.setProperty("org.apache.avro.limits.collectionItems.maxLength", "1000000");
        var out = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        var vectors = new Vectors(Long.parseLong(args[0]));
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            out.println(vectors.next(i));
        }
        out.flush();
    }

    private JsonNode next(int index) throws IOException {
        var schemas = new Schemas(random);
        var written = schemas.record(0);
        var writer = parse(written);
        if (writer == null) {
            return next(index);
        }
        var vector = JsonNodeFactory.instance.objectNode();
        if (index % 20 == 19) {
            return container(vector, writer);
        }
        vector.set("writer", written);
        var bytes = encode(writer);
        var reader = writer;
        if (index % 2 == 0) {
            var evolved = schemas.evolve(written);
            if ((reader = parse(evolved)) == null) {
                return next(index);
            }
            vector.set("reader", evolved);
        }
        if (index % 4 == 1 || index % 10 == 0) {
            bytes = corrupt(bytes, 0);
        }
        vector.put("bytes", bytes);
        Object value;
        try {
            value = read(writer, reader, bytes);
        } catch (IOException | RuntimeException | StackOverflowError refused) {
            return vector;
        }
        return vector.put("read", Values.print(reader, value));
    }

    /**
     * Avro 1.12.2 checks that an array's bytes are there by the reader's item size, and so refuses some
     * valid arrays whose items have grown. Padding after a complete record gets past that.
     */
    private static Object read(Schema writer, Schema reader, byte[] bytes) throws IOException {
        try {
            return decode(writer, reader, bytes);
        } catch (EOFException tooShort) {
            decode(writer, writer, bytes);
            return decode(writer, reader, Arrays.copyOf(bytes, bytes.length + 1000));
        }
    }

    private static Object decode(Schema writer, Schema reader, byte[] bytes) throws IOException {
        return new GenericDatumReader<>(writer, reader).read(null, DecoderFactory.get().binaryDecoder(bytes, null));
    }

    private static Schema parse(JsonNode schema) {
        try {
            return new Schema.Parser().parse(schema.toString());
        } catch (RuntimeException invalid) {
            return null;
        }
    }

    private byte[] encode(Schema schema) throws IOException {
        var out = new ByteArrayOutputStream();
        var factory = EncoderFactory.get();
        var encoder = random.nextInt(4) == 0 ? factory.blockingBinaryEncoder(out, null) : factory.binaryEncoder(out, null);
        new GenericDatumWriter<>(schema).write(Values.make(schema, random), encoder);
        encoder.flush();
        return out.toByteArray();
    }

    private byte[] corrupt(byte[] bytes, int from) {
        if (bytes.length == from) {
            return bytes;
        }
        int at = from + random.nextInt(bytes.length - from);
        switch (random.nextInt(4)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> Arrays.fill(bytes, at, Math.min(at + random.nextInt(11), bytes.length), (byte) 0xff);
            case 2 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            default -> bytes[at] = (byte) random.nextInt(256);
        }
        return bytes;
    }

    private JsonNode container(ObjectNode vector, Schema schema) throws IOException {
        var out = new ByteArrayOutputStream();
        int header;
        try (var file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            file.setCodec(CodecFactory.fromString(CODECS.get(random.nextInt(CODECS.size()))));
            file.create(schema, out, "sixteen-byte-tag".getBytes(StandardCharsets.US_ASCII));
            file.flush();
            header = out.size();
            for (int i = random.nextInt(6); i > 0; i--) {
                file.append(Values.make(schema, random));
                if (random.nextBoolean()) {
                    file.sync();
                }
            }
        }
        var bytes = random.nextInt(3) == 0 ? corrupt(out.toByteArray(), header) : out.toByteArray();
        vector.put("bytes", bytes).put("damaged", !Arrays.equals(bytes, out.toByteArray()));
        var records = new ArrayList<String>();
        try (var file = new DataFileStream<>(new ByteArrayInputStream(bytes), new GenericDatumReader<>())) {
            file.forEach(value -> records.add(Values.print(schema, value)));
        } catch (IOException | RuntimeException refused) {
            return vector;
        }
        return vector.put("read", String.join(";", records));
    }
}
