// Records the charts of a race: each type along the course, and each racer over time.
import { say, type Curve, type CurveSpec, type Events, type Outputs, type Text } from 'steelyard/model';
import type { Inputs } from './declaration';
import type { Observer } from './observer';
import { MARKS, type Race } from './race';
import type { Racer } from './racer';
import type { Rules } from './rules';

const TIME = { label: say('Time', '시간'), unit: 'seconds' } as const;
const PLACE = say('Place', '순위');

function phasesOf({ hasPhases, positioningEnd, formationEnd, length }: Rules): CurveSpec['stretches'] {
  const [first, second] = [positioningEnd, Math.max(positioningEnd, formationEnd)].map((end) =>
    Math.min(1, end / length),
  ) as [number, number];
  const phases = [
    { from: 0, to: first, label: say('Positioning', '포지셔닝') },
    { from: first, to: second, label: say('Formation', '대형 유지') },
    { from: second, to: 1, label: say('Strategy', '전략') },
  ];
  return hasPhases ? phases.filter(({ from, to }) => from < to) : [];
}

export class Trace implements Observer {
  readonly #race: Race;
  readonly #names: string[];
  /** Place, HP and boost: each a mean over a type's racers as they pass a mark. */
  readonly #series: Curve[];
  readonly #course: Curve;
  readonly #log: Events;
  readonly #types: number;
  /** For each mark and type: how many have passed, and then the sums of the three. */
  #sums: number[][][] = [];
  #leader?: Racer;
  readonly #exhausted = new Set<Racer>();
  readonly #finished = new Set<Racer>();

  constructor(outputs: Outputs, { types, racers }: Inputs, race: Race) {
    const { rules, entrants } = race;
    [this.#race, this.#types] = [race, types.length];
    this.#names = entrants.map(
      ({ entry, row }) =>
        racers[row]!.key + (entry < racers.length ? '' : ` (${Math.floor(entry / racers.length) + 1})`),
    );
    const along = (name: string, label: Text, y: CurveSpec['y']) =>
      outputs.series(name, {
        label,
        y,
        x: { label: say('Share of the race', '진행률'), unit: 'share' },
        lines: types.map(({ key }) => key),
        grid: { end: 1, step: 1 / MARKS },
        stretches: phasesOf(rules),
        isSmooth: true,
      });
    this.#series = [
      along('arc', say('Position arc', '포지션 아크'), { label: PLACE, isRank: true }),
      along('hp', say('HP along the race', '구간별 HP'), { label: say('HP left', '남은 HP'), unit: 'share' }),
      along('boost', say('Boost along the race', '구간별 부스트'), {
        label: say('Boost', '부스트'),
        unit: 'share',
      }),
    ];
    this.#course = outputs.tracks('course', {
      label: say('The race', '레이스'),
      x: TIME,
      y: { label: say('Laps', '바퀴') },
      lines: this.#names,
      course: { length: rules.laps, groups: entrants.map(({ type }) => type) },
    });
    this.#log = outputs.events('log', {
      label: say('What happened', '레이스 기록'),
      x: TIME,
      columns: [say('Racer', '레이서'), say('Event', '사건')],
    });
  }

  play(): void {
    const race = this.#race;
    this.#sums = Array.from({ length: MARKS + 1 }, () =>
      Array.from({ length: this.#types }, () => [0, 0, 0, 0]),
    );
    this.#leader = undefined;
    this.#exhausted.clear();
    this.#finished.clear();
    race.play(this);
    this.#sums[0] = this.#sums[1]!.map(([count]) => [
      count!,
      (count! * (race.rules.field + 1)) / 2,
      count!,
      0,
    ]);
    this.#sums.forEach((byType, mark) =>
      byType.forEach(([count, ...sums], type) => {
        if (count! > 0) sums.forEach((sum, at) => this.#series[at]!.record(type, mark / MARKS, sum / count!));
      }),
    );
  }

  #tell(racer: Racer, event: Text): void {
    this.#log.record(this.#race.tick * this.#race.rules.settings.dt, [this.#names[racer.entry]!, event]);
  }

  burst(racer: Racer): void {
    this.#tell(racer, say('Lucky burst', '행운의 가속'));
  }

  passed(racer: Racer, mark: number, place: number): void {
    const sums = this.#sums[mark]![racer.type]!;
    [1, place, racer.hp / racer.fullHp, racer.boost].forEach((value, at) => (sums[at]! += value));
    if (mark === MARKS) this.#tell(racer, say(`Finishes in place ${place}`, `${place}위로 골인`));
    else if (place === 1 && racer !== this.#leader) this.#tell((this.#leader = racer), say('Leads', '선두'));
  }

  ticked(): void {
    const { racers, tick, rules } = this.#race;
    const { dt, lapLength } = rules.settings;
    for (const racer of racers) {
      if (tick === 1) this.#course.record(racer.entry, 0, 0);
      // A finished racer's line stops at its finishing tick, so that the chart shows who was first.
      if (racer.place === 0 || !this.#finished.has(racer))
        this.#course.record(racer.entry, tick * dt, racer.x / lapLength);
      if (racer.place > 0) this.#finished.add(racer);
      if (racer.hp === 0 && this.#exhausted.size < this.#exhausted.add(racer).size)
        this.#tell(racer, say('Out of HP', 'HP 소진'));
    }
  }
}
