// A small Unity game, with foes as assets and guns as a chain of prefab variants.
import { asset, instance, pointer, prefab, script, standIn, unityFile } from '../support/unity';
import { refusalOf } from './unit-edits';
import { openUnity } from './unity-game';

const FOE = `public class Foe : Unit {
  public enum Element : byte { Fire = 1, Ice = 5 }
  [Tooltip("Flies over walls")] public bool flies;
  public Element element; public Element[] weakTo; public int[] costs; public long seed;
  public List<Drop> drops; public AnimationCurve growth; public Foe leader; public Foe[] allies;
  public GameObject body; public Gun gun; public LayerMask hits;
  [field: SerializeField] public string Motto { get; set; }
  public float reach = 2.5f;
}
[Serializable] public class Drop { public string item; public float odds; }`;
export const key = (time, value) =>
  `\n    - serializedVersion: 3\n      time: ${time}\n      value: ${value}\n      inSlope: 0\n      outSlope: 0\n      tangentMode: 34`;
const foe = (name, hp, leader = '{fileID: 0}') =>
  asset(
    name,
    'Foe',
    `hp: ${hp}
  flies: 1
  element: 5
  weakTo: 0105
  costs: 1400000032000000
  seed: 9007199254740993
  drops:
  - item: "\\uAE08\\uD654"
    odds: 0.000000059604645
  - item: 010
    odds: -0
  growth:
    serializedVersion: 2
    m_Curve:${key(0, 1)}${key(1, 3)}
    m_PreInfinity: 2
  leader: ${leader}
  allies: []
  body: ${pointer('gone', '77', 3)}
  gun: {fileID: 0}
  hits:
    serializedVersion: 2
    m_Bits: 512
  <Motto>k__BackingField: 'One line.

'`,
  );
const GUN = 'damage: 5\n  levels: 0a00000014000000\n  muzzle: {fileID: 2}\n  ammo: {fileID: 0}';
export const GAME = {
  'Unit.cs': 'public class Unit : ScriptableObject { public int hp; }',
  'Foe.cs': FOE,
  'Gun.cs':
    'class Gun : MonoBehaviour { public int damage; public int[] levels; public Transform muzzle; public Foe ammo; }',
  'Heat.cs': 'class Heat : MonoBehaviour { public float limit; }',
  'Burn.cs': 'class Burn : ScriptableObject { public int turns; }',
  'Card.cs':
    'class Card : ScriptableObject { public Burn burn; [SerializeReference] public Effect[] effects; }',
  'Effect.cs': 'class Effect { } class Hit : Effect { public int amount; public bool pierces; }',
  'Imp.asset': foe('Imp', 7, pointer('Orc.asset')),
  'Orc.asset': foe('Orc', 40),
  'Pistol.prefab': prefab(
    'Pistol',
    script('11', 'Text', 'm_FontSize: 14'),
    script('12', 'Heat', 'limit: 9'),
    script('13', 'Gun', GUN),
  ),
  'Rifle.prefab': unityFile(
    instance(
      '64',
      'Pistol.prefab',
      ['1', 'm_Name', 'Rifle'],
      ['13', 'damage', '8'],
      ['13', 'levels.Array.size', '3'],
      ['13', 'levels.Array.data[2]', '30'],
      ['13', 'oldField', '1'],
    ),
  ),
  // 64 XOR 12 is 76, and 64 XOR 13 is 77.
  'Sniper.prefab': unityFile(
    instance('128', 'Rifle.prefab', ['76', 'limit', '4']),
    standIn('500', '77', 'Rifle.prefab', '128'),
  ),
};

export const openSet = (names, changes) => openUnity(names, { ...GAME, ...changes });
export const foes = (changes) => openSet(['Imp.asset', 'Orc.asset'], changes);
export const guns = (changes) => openSet(['Pistol.prefab', 'Rifle.prefab', 'Sniper.prefab'], changes);

export const refusal = (work) => refusalOf(work)?.code;
export function afterTyping(file, name, ...assignments) {
  file.set(...assignments);
  return file.files()[name];
}
