#pragma once

#include <string_view>

namespace surefoot::audit {

inline constexpr std::string_view pageStyle = R"css(
:root { color-scheme: light; --ink: #1d2733; --soft: #5b6878; --line: #dde2e9; --reached: #8fd0b4; --unreached: #c6ccd6 }
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1320px; padding: 32px 24px 64px; background: #f4f6f9; color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 28px; line-height: 1.2 }
h2 { margin: 36px 0 10px; font-size: 19px }
h2 small, .about, .quiet, dt, th { color: var(--soft); font-weight: 400 }
h2 small { margin-left: 8px; font-size: 14px }
p { margin: 4px 0 }
dl { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0 14px }
dl div, .finding, svg, table { background: #fff; border: 1px solid var(--line); border-radius: 10px }
dl div { flex: 1 1 140px; padding: 10px 16px }
dd { margin: 0; font-size: 26px; font-weight: 650; color: var(--kind, var(--ink)) }
.notice { margin: 14px 0; padding: 10px 16px; border-radius: 10px; background: #fff3cd; border: 1px solid #e8cf7d }
.fall { --kind: #d22f3f } .trap { --kind: #b85c00 } .one-way { --kind: #4b5bd6 }
.skip, .missed { --kind: #9a2fb5 } .muted { --kind: #6f7b8a }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; color: var(--soft); font-size: 13px }
.legend i { display: inline-block; width: 12px; height: 12px; margin: 0 6px -1px 0; border-radius: 3px;
  background: var(--kind) }
.legend .reached { background: var(--reached) } .legend .unreached { background: var(--unreached) }
.legend .wall { background: var(--ink); height: 2px; margin-bottom: 4px }
.legend .spawn { background: var(--ink); transform: rotate(45deg) scale(.85); border-radius: 0 }
.storey { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 16px; align-items: start }
svg { width: 100%; max-height: 92vh; position: sticky; top: 12px }
@media (max-width: 860px) { .storey { grid-template-columns: minmax(0, 1fr) } svg { position: static } }
svg .grid { stroke: #1d273312; fill: none } svg .axis { font-size: 14px; fill: var(--soft) }
svg .unreached { fill: var(--unreached) }
.h0 { fill: #5fb595 } .h1 { fill: #6fbe9e } .h2 { fill: #7fc7a8 } .h3 { fill: #90d0b1 }
.h4 { fill: #a2d9ba } .h5 { fill: #b4e1c3 } .h6 { fill: #c7e9cc } .h7 { fill: #daf0d5 }
svg .wall { stroke: var(--ink); stroke-width: 1.4; stroke-linecap: round; fill: none; opacity: .8 }
svg .spawn { fill: var(--ink); stroke: #fff; stroke-width: 2.5 }
.spots { stroke: var(--kind); stroke-linecap: round; fill: none; opacity: .75 } .spots.one-way { opacity: .18 }
.marker g path { fill: var(--kind); stroke: #fff; stroke-width: 2 }
.marker text { fill: #fff; font-size: 16px; font-weight: 700; text-anchor: middle }
.route { display: none; fill: none; stroke: var(--kind); stroke-width: 3; stroke-dasharray: 7 5; pointer-events: none }
.marker:hover .route, .marker:focus .route { display: inline }
.finding { margin-bottom: 10px; padding: 10px 14px; border-left: 4px solid var(--kind); scroll-margin: 16px }
.finding:target { outline: 2px solid var(--kind) }
.finding h3 { margin: 0; font-size: 15px }
.finding b { display: inline-block; min-width: 24px; margin-right: 8px; padding: 1px 5px; border-radius: 12px;
  background: var(--kind); color: #fff; text-align: center }
code { display: block; margin-top: 6px; padding: 6px 10px; border-radius: 6px; background: #eef1f5; font-size: 12.5px;
  white-space: pre-wrap; user-select: all }
table { width: 100%; border-spacing: 0 } th, td { padding: 6px 16px; text-align: left }
td { border-top: 1px solid var(--line) }
)css";

}  // namespace surefoot::audit
