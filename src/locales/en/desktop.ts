// The desktop app's native dialogs.
export const desktop = {
  desktop: {
    newName: '{{title}} (an existing file is never replaced)',
    nameTaken: '“{{name}}” exists already, and Steelyard never replaces a project or a model’s code.',
    saveBeside: 'Save as “{{name}}”',
    chooseAgain: 'Choose another name…',
    saveFile: 'Save {{name}}',
    notSaved: 'The file was not saved',
    notSavedWhy:
      '{{file}} could not be written. Close it if it is open in Excel, or choose another folder, and save it again.',
    stillSaving: 'Steelyard is still saving your last changes.',
    stillSavingDetail: 'It carries on by itself when they are saved. If you do not wait, they may be lost.',
    wait: 'Wait',
    doNotWait: 'Do not wait',
    crashed: 'Steelyard’s window keeps stopping.',
    crashedDetail: 'The edits that you had made are in the project. The computer may be short of memory.',
    tryAgain: 'Try again',
    noHome: 'Steelyard cannot start',
    noHomeAdvice:
      'Steelyard keeps its settings in this folder. Set STEELYARD_HOME to a folder that you can write to.',
  },
};
