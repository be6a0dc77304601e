package connectlint.conformance;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Runs generated cases through the real classes, and prints each with its result as a line of JSON. */
final class Judge {
    private Judge() {}

    /** A generator's main method passes on its arguments, which are SEED and COUNT. */
    static void print(String[] args, Function<Dice, Case> generator) throws Exception {
        var dice = new Dice(Long.parseLong(args[0]));
        var json = new ObjectMapper();
        try (var out = new PrintStream(new BufferedOutputStream(System.out))) {
            for (int left = Integer.parseInt(args[1]); left > 0; ) {
                String line = json.writeValueAsString(vector(generator.apply(dice)));
                // A byte array prints as its address, which differs from run to run.
                if (!line.contains("[B@")) {
                    out.println(line);
                    left--;
                }
            }
        }
    }

    private static Map<String, Object> vector(Case subject) throws ReflectiveOperationException {
        var vector = new LinkedHashMap<String, Object>();
        vector.put("config", new TreeMap<>(subject.config()));
        if (subject.emitted() != null) {
            vector.put("emitted", Encoding.record(subject.emitted()));
        } else {
            var in = subject.consumed();
            var consumed = Encoding.message(in.topic(), in.partition(), Task.timestampOf(in), in.key(), in.value(), in.headers());
            consumed.put("offset", in.offset());
            vector.put("consumed", consumed);
        }
        var task = new Task(subject.config());
        boolean started = false;
        try {
            task.start();
            started = true;
            run(task, subject, vector);
        } catch (RuntimeException thrown) {
            vector.put("outcome", "failed");
            vector.put("stage", task.stage);
            vector.put("atStart", !started);
            vector.put("exception", thrown.getClass().getName());
        }
        return vector;
    }

    private static void run(Task task, Case subject, Map<String, Object> vector) {
        var result = task.transform(subject.emitted() != null ? subject.emitted() : task.read(subject.consumed()));
        if (result == null) {
            vector.put("outcome", "filtered");
            vector.put("stage", task.stage);
            return;
        }
        vector.put("result", Encoding.record(result));
        if (subject.emitted() != null) {
            var out = task.write(result);
            vector.put("written", Encoding.message(out.topic(), out.partition(), out.timestamp(), out.key(), out.value(), out.headers()));
        }
        vector.put("outcome", "delivered");
    }
}
