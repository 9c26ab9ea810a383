// Writes a traced run's log, and tells the curves when to take a sample.
import type { Events, Outputs, Text } from 'steelyard/model';
import type { Boost } from './boosts';
import type { Curves } from './curves';
import type { Rows } from './declaration';
import { clockTime, NEVER } from './frames';
import type { Observer } from './observer';
import type { Phase } from './phases';
import type { Run } from './run';
import type { Cue } from './script';
import type { Trigger } from './triggers';

const both = (text: string): Text => ({ en: text, ko: text });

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
      label: { en: 'Events', ko: '이벤트' },
      x: { label: { en: 'Time', ko: '시간' }, unit: 'seconds' },
      columns: [
        { en: 'Event', ko: '이벤트' },
        { en: 'Detail', ko: '내용' },
      ],
    });
  }

  play(run: Run, endFrame: number): void {
    this.phaseName = null;
    this.curves.start();
    run.play(this);
    this.curves.finish(endFrame);
    if (run.deathFrame === NEVER) return;
    const [{ level }, { count }] = [run.growth, run.horde];
    this.write('DEATH', {
      en: `Level ${level}, enemies alive: ${count}`,
      ko: `레벨 ${level}, 남은 적 ${count}`,
    });
  }

  frameStarts(frame: number): void {
    this.frame = frame;
    this.curves.advance(frame);
  }

  look(): void {
    this.curves.look(this.frame);
  }

  cue({ phase, boost, trigger }: Cue): void {
    if (phase) this.phaseStarts(phase);
    if (boost?.opens) this.boostStarts(boost);
    if (trigger) this.triggerFires(trigger);
  }

  swarm(isOn: boolean): void {
    const detail = isOn
      ? { en: 'Swarm burst starts', ko: '스웜 버스트 시작' }
      : { en: 'Swarm burst ends', ko: '스웜 버스트 종료' };
    this.write('SPAWN_MODE', detail);
  }

  bossKilled({ key, reward }: Rows['enemies'][number]): void {
    this.write('PERMANENT_REWARD', { en: `+${reward} for ${key}`, ko: `${key} 처치 +${reward}` });
  }

  levelReached(level: number, evolves: boolean): void {
    this.write('LEVEL_UP', { en: `Level ${level}`, ko: `레벨 ${level}` });
    if (evolves) this.write('EVOLUTION', { en: `Evolved at level ${level}`, ko: `레벨 ${level}에서 진화` });
  }

  /** A game's director compares names, so a phase that repeats the last one's name is not announced. */
  private phaseStarts({ row }: Phase): void {
    if (!row || row.name === this.phaseName) return;
    this.phaseName = row.name;
    this.write('STAGE_TRANSITION', both(row.bgmCue ? `${row.name} (${row.bgmCue})` : row.name));
  }

  private boostStarts({ expMult, spike }: Boost): void {
    const [times, time] = [Number(expMult.toPrecision(6)), clockTime(spike.row.triggerSec)];
    this.write('EXP_DENSITY_BOOST', {
      en: `EXP ×${times} before the spike at ${time}`,
      ko: `${time} 스파이크 전 경험치 ×${times}`,
    });
  }

  private triggerFires({ row, units }: Trigger): void {
    if (row.comms) this.write('COMMS', both(row.comms));
    if (row.shake > 0) this.write('SCREEN_SHAKE', { en: `Strength ${row.shake}`, ko: `세기 ${row.shake}` });
    if (units === 0) return;
    const what = `${row.enemyType} ×${units}`;
    this.write(
      'SCRIPTED_SPAWN',
      row.isSpike ? { en: `${what} (spike)`, ko: `${what} (스파이크)` } : both(what),
    );
  }

  private write(name: string, detail: Text): void {
    this.log.record(this.frame / this.fps, [name, detail]);
  }
}
