package connectlint;

import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Usage: RegexVectors SEED COUNT. Prints what java.util.regex makes of random patterns, one JSON object a line. */
public final class RegexVectors {
    /** Part of a pattern, and a source of texts that are likely to match it. */
    private record Part(String syntax, Supplier<String> sample) {}

    /** Each entry is some syntax followed by its samples. */
    private static final String[] REALISTIC = {
        "orders orders Orders", "db db", "public public", "\\. .", "\\. .", ". . _", "- -", "_ _", "(.*) orders a.b ",
        "(.+) orders a.b", ".* x.y ", "(.*?) ab ", "([^.]+) db a_b", "([^.]*) db ", "(\\w+) order_items", "\\d+ 1 2024",
        "[a-z]+ abc", "[a-zA-Z0-9_-]+ A-1", "(dev|prod) dev prod", "(?:eu|us)- eu- us-", "(ord|orders) ord orders",
        "(_v\\d{1,2})? _v1 ", "(?<n>[^.]+) db", "(?!tmp).* tmp1 a", ".*(?<!_audit) a_audit a", "\\Qa.b\\E a.b",
        "(\\w+\\.)* a.b. ", "((?!dlq).)* a.dlq ab", "(?i) ", "^ ", "$ ", "* ", "${x} x", "(\\.\\w+){2} .a.b",
        "\\p{Alnum}++ a1", "(?:(\\w+)\\.)?(\\w+) a.b b",
    };
    private static final String[] ATOMS = words("a a a a b b b c A B . . . \\. _ 1 - ] } é K \\\\ \\d \\D \\w \\W \\s \\S \\h \\H \\v \\V \\R"
        + " ^ $ ^ $ \\b \\B \\A \\z \\Z \\G \\n \\r \\t \\x61 \\x{62} \\u0041 \\0141 \\cJ \\1 \\1 \\2 \\k<n> \\Qa.\\E \\Q1\\E \\Q\\E"
        + " (?i) (?m) (?s) (?d) (?-i) (?iu) (?U) 😀");
    private static final String[] PROPERTIES = words("Lower Upper Alpha Digit Alnum Punct Graph Print Blank Space Cntrl XDigit ASCII L1 all"
        + " L Lu Ll Lt LC LD N Nd P Pc S Z C Cn IsL IsLu IsLt IsLatin IsAlphabetic IsLetter IsDigit IsLowercase IsUppercase InBasicLatin"
        + " javaLowerCase javaUpperCase javaLetter javaAlphabetic javaDigit javaLetterOrDigit javaSpaceChar javaWhitespace"
        + " javaISOControl javaJavaIdentifierStart javaJavaIdentifierPart IsGreek alpha Word");
    private static final String[] MEMBERS = words("a b c A a-c A-Z 0-9 Z-a . - _ ^ & && && \\d \\w \\W \\s \\v \\n \\] \\- é à-ü \\x61-\\x63 \\Q]\\E");
    private static final String[] OPENINGS = words("( ( ( ( ( (?: (?: (?<n> (?<m> (?> (?= (?! (?<= (?<! (?i: (?-i: (?sm:");
    private static final String[] QUANTIFIERS = words("* * + + ? ? {2} {0} {1} {0,1} {1,2} {2,} {0,3}");
    private static final String[] DEBRIS = words("( ) [ ] [ ] [^ { } {1 {1, {2,1} {,2} {99999999999} {1001} * + ? | \\ \\ \\ - - & && ^ $ , < > = ! : (? (?< (?P<n>"
        + " (?# (?x) # a b z i 0 1 8 E Q c k p P x u v N X R g y \\p{ \\x{ \\x{110000} \\0 \\Q \\E \\k< \\b{g} \\ud83d \\N{DIGIT\tONE} é");
    private static final String[] REPLACEMENTS = words("$0 $1 $1 $1 $1 $2 $2 $3 $10 $01 ${n} ${m} x _v . é \\$ \\1 \\\\");
    private static final String[] BAD_REPLACEMENTS = words("$ \\ $x ${ ${} ${n ${1} ${topic} ${a_b} $9");
    private static final String[] CHARACTERS = {
        "a", "a", "a", "a", "b", "b", "c", "A", "B", "1", ".", "_", "-", " ", "\n", "\r", "\r\n", "&", "]",
    };
    private static final String RARE_CHARACTERS = "éÉ\u212a\u0663\u00a0\u0085\u2028\u0301😀";

    private final Random random;

    private RegexVectors(long seed) {
        random = new Random(seed);
    }

    public static void main(String[] args) {
        var generator = new RegexVectors(Long.parseLong(args[0]));
        try (var out = new PrintStream(new BufferedOutputStream(System.out))) {
            for (int i = 0; i < Integer.parseInt(args[1]); i++) {
                out.println(generator.vector());
            }
        }
    }

    private String vector() {
        String family = pick("realistic", "nested", "nested", "damaged");
        Part part = switch (family) {
            case "realistic" -> concatenate(some(1, 5, this::realistic));
            case "nested" -> alternation(3);
            default -> damaged();
        };
        boolean ignoreCase = oneIn(8);
        String head = "{\"family\":\"" + family + "\",\"pattern\":" + AsciiJson.quote(part.syntax) + ",\"ignoreCase\":" + ignoreCase;
        try {
            Pattern pattern = Pattern.compile(part.syntax, ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
            return head + ",\"trials\":[" + String.join(",", some(4, 4, () -> trial(pattern, part))) + "]}";
        } catch (PatternSyntaxException e) {
            return head + ",\"refusal\":" + AsciiJson.quote(e.getDescription()) + ",\"index\":" + e.getIndex() + "}";
        }
    }

    private String trial(Pattern pattern, Part part) {
        String text = text(part);
        String replacement = String.join("", some(1, 2, () -> pick(oneIn(12) ? BAD_REPLACEMENTS : REPLACEMENTS)));
        String head = "{\"text\":" + AsciiJson.quote(text) + ",\"replacement\":" + AsciiJson.quote(replacement);
        try {
            head += ",\"matches\":" + pattern.matcher(text).matches();
            return head + ",\"result\":" + AsciiJson.quote(pattern.matcher(text).replaceFirst(replacement)) + "}";
        } catch (RuntimeException e) {
            return head + ",\"thrown\":" + AsciiJson.quote(String.valueOf(e.getMessage())) + "}";
        }
    }

    private String text(Part part) {
        String text = oneIn(5) ? String.join("", some(0, 5, this::character)) : part.sample.get();
        text = (oneIn(6) ? character() : "") + text + (oneIn(6) ? character() : "");
        // Short texts keep exponential patterns quick.
        return text.codePoints().limit(24).mapToObj(Character::toString).collect(Collectors.joining());
    }

    private String character() {
        if (oneIn(30)) {
            return pick(RARE_CHARACTERS.codePoints().mapToObj(Character::toString).toArray(String[]::new));
        }
        return oneIn(8) ? Character.toString(random.nextInt(128)) : pick(CHARACTERS);
    }

    private Part realistic() {
        String[] entry = pick(REALISTIC).split(" ", -1);
        return new Part(entry[0], () -> entry[1 + random.nextInt(entry.length - 1)]);
    }

    private Part damaged() {
        return concatenate(some(1, 6, () -> oneIn(4) ? item(1) : leaf(pick(DEBRIS))));
    }

    private Part alternation(int depth) {
        List<Part> branches = some(1, oneIn(3) ? 3 : 1, () -> concatenate(some(oneIn(8) ? 0 : 1, 3, () -> item(depth))));
        String syntax = branches.stream().map(Part::syntax).collect(Collectors.joining("|"));
        return new Part(syntax, () -> branches.get(random.nextInt(branches.size())).sample.get());
    }

    private Part item(int depth) {
        Part atom = atom(depth);
        if (!oneIn(3) || atom.syntax.matches("\\(\\?[-a-zU]+\\)")) {
            return atom;
        }
        return new Part(atom.syntax + pick(QUANTIFIERS) + pick("", "", "", "", "?", "+"), () -> String.join("", some(0, 2, atom.sample)));
    }

    private Part atom(int depth) {
        if (depth > 0 && oneIn(3)) {
            Part body = alternation(depth - 1 - random.nextInt(2));
            String opening = pick(OPENINGS);
            return new Part(opening + body.syntax + ")", opening.matches(".*[=!]") ? () -> "" : body.sample);
        }
        if (oneIn(25)) {
            return leaf(property());
        }
        return leaf(oneIn(8) ? characterClass() : oneIn(3) ? pick("a", "b") : pick(ATOMS));
    }

    private String property() {
        return pick("\\p{", "\\p{", "\\P{") + pick(PROPERTIES) + "}";
    }

    private String characterClass() {
        List<String> members = some(1, 4, () -> oneIn(7) ? characterClass() : oneIn(15) ? property() : pick(MEMBERS));
        return pick("[", "[", "[^") + String.join("", members) + "]";
    }

    /** Finds samples by trial, and settles for the empty text. */
    private Part leaf(String syntax) {
        return new Part(syntax, () -> {
            try {
                return some(25, 25, this::character).stream().filter(Pattern.compile(syntax).asMatchPredicate()).findFirst().orElse("");
            } catch (PatternSyntaxException | NullPointerException e) { // Java 17 compiles some empty intersections to null
                return character();
            }
        });
    }

    private static Part concatenate(List<Part> parts) {
        return new Part(
            parts.stream().map(Part::syntax).collect(Collectors.joining()),
            () -> parts.stream().map(part -> part.sample.get()).collect(Collectors.joining()));
    }

    private <T> List<T> some(int least, int most, Supplier<T> source) {
        return IntStream.range(0, least + random.nextInt(most - least + 1)).mapToObj(i -> source.get()).toList();
    }

    private boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String[] words(String text) {
        return text.split(" ");
    }
}
