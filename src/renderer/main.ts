import { mount } from 'svelte';
import App from './shell/App.svelte';
import { COMMANDS } from './shell/commands';
import { defineCommands } from './state/commands';
import './kit/tokens.css';
import './kit/base.css';

defineCommands(COMMANDS);
mount(App, { target: document.body });
