package dev.pergola.soak.gate.page;

import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Lines as SVG. The axes are made to fit the points. */
record Chart(
        String title,
        LongFunction<Axis> acrossUntil,
        Function<LongSummaryStatistics, Axis> upOver,
        List<Series> series,
        List<Mark> marks) {
    record Point(long at, long value) {}

    /** Its line is broken between stretches. */
    record Series(String name, List<List<Point>> stretches) {}

    /** A kind of event, whose name is also its style. */
    record Mark(String name, boolean fullHeight, List<Long> places) {}

    private static final int WIDTH = 560;
    private static final int HEIGHT = 250;
    private static final int LEFT = 62;
    private static final int RIGHT = WIDTH - 22;
    private static final int TOP = 10;
    private static final int BOTTOM = HEIGHT - 26;
    private static final int SHORT_MARK = 6;
    private static final int MOST_DOTS = 8;

    /** Empty if there is nothing to draw. */
    String html() {
        LongSummaryStatistics values = range(Point::value);
        if (values.getCount() == 0) {
            return "";
        }
        long lastMark = marks.stream().flatMap(mark -> mark.places().stream()).reduce(0L, Math::max);
        Axis across = acrossUntil.apply(Math.max(lastMark, range(Point::at).getMax()));
        Axis up = upOver.apply(values);
        List<Integer> numbers = IntStream.range(0, series.size()).boxed().toList();
        return "<figure><figcaption>" + Html.text(title) + "</figcaption>"
                + format("<svg viewBox='0 0 %d %d' role=img><title>%s</title>\n", WIDTH, HEIGHT, Html.text(title))
                + grid(across, up)
                + Html.each(marks, mark -> draw(mark, across))
                + Html.each(numbers, n -> draw(series.get(n), n, across, up))
                + "</svg><ul class=legend>"
                + Html.each(
                        numbers,
                        n -> "<li class=s" + n + ">" + Html.text(series.get(n).name()) + "</li>")
                + Html.each(marks, mark -> "<li class=" + mark.name() + ">" + mark.name() + "</li>")
                + "</ul></figure>\n";
    }

    private static String grid(Axis across, Axis up) {
        return Html.each(
                        up.ticks(),
                        tick -> format(
                                "<path class=grid d='M%d %.1fH%d'/><text x=%d y=%.1f text-anchor=end>%s</text>\n",
                                LEFT,
                                y(up, tick),
                                RIGHT,
                                LEFT - 8,
                                y(up, tick) + 4,
                                up.label().apply(tick)))
                + Html.each(
                        across.ticks(),
                        tick -> format(
                                "<text x=%.1f y=%d text-anchor=middle>%s</text>\n",
                                x(across, tick), BOTTOM + 19, across.label().apply(tick)));
    }

    private static String draw(Mark mark, Axis across) {
        int top = mark.fullHeight() ? TOP : BOTTOM - SHORT_MARK;
        return "<path class='mark " + mark.name() + "' d='"
                + Html.each(mark.places(), at -> format("M%.1f %dV%d", x(across, at), top, BOTTOM)) + "'/>\n";
    }

    /** Points are dots too if the whole series has few, or if one stands alone. */
    private static String draw(Series one, int style, Axis across, Axis up) {
        boolean few = one.stretches().stream().allMatch(stretch -> stretch.size() <= MOST_DOTS);
        return Html.each(one.stretches(), stretch -> {
            List<String> places = stretch.stream()
                    .map(point -> format("%.1f %.1f", x(across, point.at()), y(up, point.value())))
                    .toList();
            String dots =
                    "<path class='line dots s" + style + "' d='" + Html.each(places, at -> "M" + at + "h0") + "'/>";
            return "<polyline class='line s" + style + "' points='" + String.join(" ", places) + "'/>"
                    + (few || places.size() == 1 ? dots : "") + "\n";
        });
    }

    private LongSummaryStatistics range(ToLongFunction<Point> part) {
        return series.stream()
                .flatMap(one -> one.stretches().stream())
                .flatMap(List::stream)
                .mapToLong(part)
                .summaryStatistics();
    }

    private static double x(Axis axis, long at) {
        return LEFT + (RIGHT - LEFT) * axis.share(at);
    }

    private static double y(Axis axis, long value) {
        return BOTTOM - (BOTTOM - TOP) * axis.share(value);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
