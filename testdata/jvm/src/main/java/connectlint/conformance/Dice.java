package connectlint.conformance;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice extends Random {
    Dice(long seed) {
        super(seed);
    }

    boolean oneIn(int n) {
        return nextInt(n) == 0;
    }

    @SafeVarargs
    final <T> T pick(T... choices) {
        return choices[nextInt(choices.length)];
    }

    <T> T from(List<T> choices) {
        return choices.get(nextInt(choices.size()));
    }

    <T> List<T> some(int least, int most, Supplier<T> source) {
        var items = new ArrayList<T>();
        for (int left = least + nextInt(most - least + 1); left > 0; left--) {
            items.add(source.get());
        }
        return items;
    }
}
