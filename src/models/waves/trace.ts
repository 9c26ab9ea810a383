// Writes a traced run's log, and tells the curves when to take a sample.
import { say, type Events, type Outputs, type Text } from 'steelyard/model';
import type { Boost } from './boosts';
import type { Curves } from './curves';
import type { Enemy } from './declaration';
import { clockTime, NEVER } from './frames';
import type { Observer } from './observer';
import type { Phase } from './phases';
import type { Run } from './run';
import type { Cue } from './script';
import type { Trigger } from './triggers';

const untranslated = (text: string) => say(text, text);

export class Trace implements Observer {
  private readonly log: Events;
  private readonly curves: Curves;
  private readonly fps: number;
  private frame = 0;
  private phaseName: string | null = null;

  constructor(outputs: Outputs, curves: Curves, fps: number) {
    this.curves = curves;
    this.fps = fps;
    this.log = outputs.events('log', {
      label: say('Events', '이벤트'),
      x: { label: say('Time', '시간'), unit: 'seconds' },
      columns: [say('Event', '이벤트'), say('Detail', '내용')],
    });
  }

  play(run: Run, endFrame: number): void {
    this.phaseName = null;
    this.curves.start();
    run.play(this);
    this.curves.finish(endFrame);
    if (run.deathFrame === NEVER) return;
    const [{ level }, { count }] = [run.growth, run.horde];
    this.write('DEATH', say(`Level ${level}, enemies alive: ${count}`, `레벨 ${level}, 남은 적 ${count}`));
  }

  frameStarts(frame: number): void {
    this.frame = frame;
    this.curves.advance(frame);
  }

  sample(): void {
    this.curves.sample(this.frame);
  }

  cue({ phase, boost, trigger }: Cue): void {
    if (phase) this.phaseStarts(phase);
    if (boost?.opens) this.boostStarts(boost);
    if (trigger) this.triggerFires(trigger);
  }

  swarm(isOn: boolean): void {
    const detail = isOn
      ? say('Swarm burst starts', '스웜 버스트 시작')
      : say('Swarm burst ends', '스웜 버스트 종료');
    this.write('SPAWN_MODE', detail);
  }

  bossKilled({ key, reward }: Enemy): void {
    this.write('PERMANENT_REWARD', say(`+${reward} for ${key}`, `${key} 처치 +${reward}`));
  }

  levelReached(level: number, evolves: boolean): void {
    this.write('LEVEL_UP', say(`Level ${level}`, `레벨 ${level}`));
    if (evolves) this.write('EVOLUTION', say(`Evolved at level ${level}`, `레벨 ${level}에서 진화`));
  }

  /** A game's director compares names, so a phase that repeats the last one's name is not announced. */
  private phaseStarts({ row }: Phase): void {
    if (!row || row.name === this.phaseName) return;
    this.phaseName = row.name;
    this.write('STAGE_TRANSITION', untranslated(row.bgmCue ? `${row.name} (${row.bgmCue})` : row.name));
  }

  private boostStarts({ expMult, spike }: Boost): void {
    const [times, time] = [Number(expMult.toPrecision(6)), clockTime(spike.time)];
    this.write(
      'EXP_DENSITY_BOOST',
      say(`EXP ×${times} before the spike at ${time}`, `${time} 스파이크 전 경험치 ×${times}`),
    );
  }

  private triggerFires({ comms, shake, isSpike, units, group }: Trigger): void {
    if (comms) this.write('COMMS', untranslated(comms));
    if (shake > 0) this.write('SCREEN_SHAKE', say(`Strength ${shake}`, `세기 ${shake}`));
    if (units === 0) return;
    const what = `${group.mix.map(({ name }) => name).join(' / ')} ×${units}`;
    this.write('SCRIPTED_SPAWN', isSpike ? say(`${what} (spike)`, `${what} (스파이크)`) : untranslated(what));
  }

  private write(name: string, detail: Text): void {
    this.log.record(this.frame / this.fps, [name, detail]);
  }
}
