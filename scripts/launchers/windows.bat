@echo off
rem Opens the studio in your browser. Your decks go in the folder "coverstock" in your home folder, where a newer release
rem finds them too. The studio runs until this window is closed.
if not exist "%USERPROFILE%\coverstock" mkdir "%USERPROFILE%\coverstock"
cd /d "%USERPROFILE%\coverstock"
"%~dp0coverstock.exe" serve --open
if errorlevel 1 pause
