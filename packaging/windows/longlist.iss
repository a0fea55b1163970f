; The Windows installer. build.py passes Version, Bundle, Icon and Output.
[Setup]
AppId=org.longlist.Longlist
AppName=Longlist
AppVersion={#Version}
DefaultDirName={autopf}\Longlist
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\longlistw.exe
OutputDir={#Output}
OutputBaseFilename=longlist-{#Version}-setup

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Longlist"; Filename: "{app}\longlistw.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\Longlist.File"; ValueType: string; ValueData: "Longlist"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Longlist.File\shell\open\command"; ValueType: string; ValueData: """{app}\longlistw.exe"" open ""%1"""
Root: HKA; Subkey: "Software\Classes\.longlist"; ValueType: string; ValueData: "Longlist.File"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\.llist"; ValueType: string; ValueData: "Longlist.File"; Flags: uninsdeletekey
; "Open with" only: none of these changes the default.
Root: HKA; Subkey: "Software\Classes\.txt\OpenWithProgids"; ValueType: string; ValueName: "Longlist.File"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.bib\OpenWithProgids"; ValueType: string; ValueName: "Longlist.File"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.ris\OpenWithProgids"; ValueType: string; ValueName: "Longlist.File"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.csv\OpenWithProgids"; ValueType: string; ValueName: "Longlist.File"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.json\OpenWithProgids"; ValueType: string; ValueName: "Longlist.File"; Flags: uninsdeletevalue

[Run]
Filename: "{app}\longlistw.exe"; Description: "Start Longlist"; Flags: nowait postinstall skipifsilent
