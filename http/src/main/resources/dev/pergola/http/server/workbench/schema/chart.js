// A bar chart, which is ECharts. Its tooltips are painted on the canvas like its labels, so none is ever markup.
import {h} from '../core/dom.js';

export function barChart(categories, series, axes) {
  const element = h('div.chart', {role: 'img', 'aria-label': `Bar chart of ${axes.y} by ${axes.x}`});
  const closing = new AbortController();
  const ready = import('../lib/echarts.js').then(echarts => {
    if (closing.signal.aborted) return;
    const chart = echarts.init(element);
    const paint = () => chart.setOption(optionsOf(getComputedStyle(element), categories, series, axes));
    const observer = new ResizeObserver(() => chart.resize());
    paint();
    observer.observe(element);
    addEventListener('pergola-theme', paint, {signal: closing.signal});
    closing.signal.addEventListener('abort', () => {
      observer.disconnect();
      chart.dispose();
    });
  });
  return {element, ready, close: () => closing.abort()};
}

/** The theme's colours come through the element's style. */
function optionsOf({color, borderTopColor: line, backgroundColor, fontFamily}, categories, series, axes) {
  return {
    animation: false,
    color: ['#2fa884', '#3f8fd6'],
    textStyle: {color, fontFamily},
    grid: {left: 8, right: 8, top: 36, bottom: 26, containLabel: true},
    legend: {right: 0, textStyle: {color}},
    tooltip: {trigger: 'axis', renderMode: 'richText', confine: true, axisPointer: {type: 'shadow'}, backgroundColor, borderColor: line, textStyle: {color}},
    xAxis: {data: categories, name: axes.x, nameLocation: 'middle', nameGap: 28, axisLine: {lineStyle: {color: line}}, axisLabel: {color}, nameTextStyle: {color}},
    yAxis: {name: axes.y, minInterval: 1, splitLine: {lineStyle: {color: line}}, axisLabel: {color}, nameTextStyle: {color}},
    series: series.map(one => ({...one, type: 'bar', barGap: '10%', barMaxWidth: 36, barMinHeight: 2, itemStyle: {borderRadius: [3, 3, 0, 0]},
      data: one.data.map(value => value || null)})),
  };
}
