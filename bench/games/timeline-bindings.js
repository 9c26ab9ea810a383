// How four real games keep their waves, as bindings of the `spawns` model. Figures that live in a game's code are constants.

/** @param {string | number} value */
const fixed = (value) => ({ constant: String(value) });
/** @param {string} text */
const formula = (text) => ({ formula: text });
const SPAWN_TABLE = 'LevelBlueprint.monsterSpawnTable';
const ofStage = { '@where': formula('StageIndex = @stage') };

/** One roll is compared with every gem's rate, and the best gem whose rate covers it drops. */
const GEM_EXP = `(1 - wave.nonDropRate) * (
  max(wave.SmallGemDropRate, wave.GreenGemDropRate, wave.BlueGemDropRate, wave.YellowGemDropRate)
  + max(wave.GreenGemDropRate, wave.BlueGemDropRate, wave.YellowGemDropRate)
  + 3 * max(wave.BlueGemDropRate, wave.YellowGemDropRate) + 5 * wave.YellowGemDropRate)`;

export const TIMELINES = {
  slimemaster: {
    params: { stage: '1' },
    binding: {
      stage: { table: 'StageData', fields: {} },
      waves: {
        table: 'WaveData',
        fields: {
          ...ofStage,
          number: 'WaveIndex',
          durationSec: 'RemainsTime',
          elites: 'EliteId',
          bosses: 'BossId',
        },
      },
      triggers: {
        table: 'WaveData',
        fields: {
          enemyType: 'MonsterId',
          firstShare: 'FirstMonsterSpawnRate',
          batch: 'OnceSpawnCount',
          interval: 'SpawnInterval',
          firstSpawn: fixed('afterInterval'),
        },
      },
      enemies: {
        table: 'CreatureData',
        fields: {
          hp: formula('(MaxHp + UpMaxHp * stage.StageLevel) * (HpRate + wave.HpIncreaseRate)'),
          exp: formula(`if(DataId < 203000, ${GEM_EXP}, 0)`),
        },
      },
    },
  },
  vsclone: {
    params: { stage: 'Level 1' },
    binding: {
      stage: {
        table: 'LevelBlueprint',
        fields: {
          durationSec: 'levelTime',
          roster: formula('monsters.monsterBlueprints'),
          finalBoss: 'finalBoss.bossBlueprint',
        },
      },
      rates: { table: `${SPAWN_TABLE}.spawnRateKeyframes`, fields: { atShare: 't', rate: 'spawnRate' } },
      mixKeys: {
        table: `${SPAWN_TABLE}.spawnChanceKeyframes`,
        fields: { atShare: 't', weights: formula('spawnChances') },
      },
      hpKeys: {
        table: `${SPAWN_TABLE}.hpMultiplierKeyframes`,
        fields: { atShare: 't', factors: formula('healthBuffs'), factorMeans: fixed('bonus') },
      },
      bosses: {
        table: 'LevelBlueprint.miniBosses',
        fields: { triggerSec: 'spawnTime', enemyType: 'bossBlueprint' },
      },
      enemies: {
        table: 'MonsterBlueprint',
        fields: {
          hp: 'hp',
          exp: formula('sum(gemLootTable.lootTable.item * gemLootTable.lootTable.dropChance)'),
          gold: formula('sum(coinLootTable.lootTable.item * coinLootTable.lootTable.dropChance)'),
        },
      },
    },
  },
  bpa2: {
    params: {},
    binding: {
      waves: { table: 'waves', fields: { pauseAfter: 'delay', pauseOf: fixed('first') } },
      triggers: {
        table: 'waves.enemies',
        fields: { enemyType: 'key', density: 'amount', triggerSec: 'startDelay', interval: 'spawnDelay' },
      },
      enemies: { table: 'enemies', fields: { hp: 'health', speed: 'speed', gold: 'dropAmount' } },
    },
  },
  challenge2025: {
    params: { lengthSec: 300 },
    binding: {
      waves: {
        table: 'waves',
        fields: {
          number: 'wave_number',
          name: 'wave_name',
          order: 'method',
          interval: 'delay',
          pauseAfter: fixed(5),
        },
      },
      triggers: {
        table: 'waves.units',
        fields: { enemyType: 'name', density: 'count', firstSpawn: fixed('afterInterval') },
      },
      enemies: {
        table: 'units',
        fields: {
          hp: formula('floor(stats.max_health * 1.1 ^ (waveNumber - 1))'),
          speed: formula('floor(stats.max_speed * 1.1 ^ (waveNumber - 1))'),
          gold: 'stats.kill_reward',
        },
      },
    },
  },
};
