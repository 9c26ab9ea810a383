@echo off
rem The installed app's command line: its own program, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Steelyard.exe" "%~dp0..\app\bin\steelyard.js" %*
exit /b %ERRORLEVEL%
