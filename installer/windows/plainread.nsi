; An administrator installs for everyone, and anyone else for themselves. windows.py writes facts.nsh.
; The folder is fixed: only under Program Files is it sure to be read-only for pupils.
Unicode true
; Debian's NSIS can make a 64-bit installer, and its 64-bit Wine runs no other.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!endif
RequestExecutionLevel highest
ManifestDPIAware true
ManifestSupportedOS Win10
AllowSkipFiles off
Name "Plainread"
BrandingText " "

!include "facts.nsh"
!include FileFunc.nsh
!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define FOR_EVERYONE "$PROGRAMFILES64\Plainread"
!define FOR_ONE "$LOCALAPPDATA\Programs\Plainread"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Plainread"
!define DOCUMENT "Plainread.Document"
!define WINDOW "$INSTDIR\plainreadw.exe"
; Windows' own numbers. NSIS adds 1 for cancelled, and 2 for a file that could not be written.
!define NEEDS_ADMINISTRATOR 5
!define IN_USE 32
!define DISK_FULL 112
!define FAILED 1603
!define WRONG_WINDOWS 1633

!define MUI_WELCOMEPAGE_TEXT "Plainread makes hard text easy to read. Your text stays on this computer.$\n$\nIt will go in $INSTDIR.$\n$\nIf Plainread is open, we will close it."
!define MUI_FINISHPAGE_TEXT "Plainread is in the Start menu. To make copied text easy, press Ctrl+Alt+S.$\n$\nYour web browser needs one more step to get the Simplify button."
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\browsers\README.txt"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Show me that step"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var Account

; A silent run has only the console of whoever started it.
!macro Say text
  System::Call "kernel32::AttachConsole(i -1)"
  System::Call "kernel32::GetStdHandle(i -11) p .R0"
  FileWrite $R0 "${text}$\r$\n"
!macroend

!macro Fail code text
  !insertmacro Say "${text}"
  MessageBox MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel ${code}
  Quit
!macroend

!macro Begin
  SetRegView 64
  UserInfo::GetAccountType
  Pop $Account
!macroend

!macro ForEveryone
  ${If} $Account != "Admin"
    !insertmacro Fail ${NEEDS_ADMINISTRATOR} "Only an administrator can do this for everyone."
  ${EndIf}
  SetShellVarContext all
!macroend

; The programs go first and come back last, so no browser can start a host on files that are half there.
!macro RemoveFiles
  ${For} $1 1 20
    ClearErrors
    Delete "$INSTDIR\plainread*.exe"
    ${IfNot} ${Errors}
      !insertmacro EachItem RemoveItem
      ${IfNot} ${Errors}
        ${ExitFor}
      ${EndIf}
    ${EndIf}
    nsExec::Exec '"$SYSDIR\taskkill.exe" /F /IM plainread.exe /IM plainreadw.exe'
    Pop $0
    Sleep 1000
  ${Next}
  ${If} $1 > 20
    !insertmacro Fail ${IN_USE} "A file in $INSTDIR is in use. Restart the computer, then try again."
  ${EndIf}
!macroend

!macro RemoveItem command name
  ${If} ${FileExists} "$INSTDIR\${name}"
    ${command} "$INSTDIR\${name}"
  ${EndIf}
!macroend

!macro AddRelay key manifest
  WriteRegStr SHCTX "${key}" "" "$INSTDIR\${manifest}"
!macroend

!macro RemoveRelay key manifest
  DeleteRegKey SHCTX "${key}"
!macroend

; This offers Plainread under "Open with", and leaves the default program as it is.
!macro AddSuffix suffix
  WriteRegStr SHCTX "Software\Classes\${suffix}\OpenWithProgids" "${DOCUMENT}" ""
!macroend

!macro RemoveSuffix suffix
  DeleteRegValue SHCTX "Software\Classes\${suffix}\OpenWithProgids" "${DOCUMENT}"
  DeleteRegKey /ifempty SHCTX "Software\Classes\${suffix}\OpenWithProgids"
  DeleteRegKey /ifempty SHCTX "Software\Classes\${suffix}"
!macroend

!macro SetRights name rights
  nsExec::Exec '"$SYSDIR\icacls.exe" "$APPDATA\Plainread${name}" ${rights} /L'
  Pop $0
  ${If} $0 != 0
    !insertmacro Fail ${FAILED} "The rights of $APPDATA\Plainread could not be set."
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    !insertmacro Fail ${WRONG_WINDOWS} "Plainread needs 64-bit Windows 10 or later."
  ${EndIf}
  !insertmacro Begin
  ${GetParameters} $1
  ClearErrors
  ${GetOptions} $1 "/AllUsers" $0
  ${IfNot} ${Errors}
    StrCpy $2 "everyone"
  ${ElseIf} $Account == "Admin"
    ClearErrors
    ${GetOptions} $1 "/CurrentUser" $0
    ${IfThen} ${Errors} ${|} StrCpy $2 "everyone" ${|}
  ${EndIf}
  ${If} $2 == "everyone"
    !insertmacro ForEveryone
    StrCpy $INSTDIR "${FOR_EVERYONE}"
  ${Else}
    StrCpy $INSTDIR "${FOR_ONE}"
  ${EndIf}
  ; An upgrade gets the old copy's space back.
  ${GetRoot} $INSTDIR $0
  ${DriveSpace} "$0\" "/D=F /S=M" $0
  ReadRegDWORD $1 SHCTX "${LISTING}" "EstimatedSize"
  IntOp $1 ${KILOBYTES} - $1
  IntOp $1 $1 / 1024
  ${If} $0 != ""
  ${AndIf} $0 <= $1
    !insertmacro Fail ${DISK_FULL} "The disk is too full. Plainread needs $1 MB."
  ${EndIf}
FunctionEnd

; Anyone may add files under ProgramData, so a pupil could have been there first, or left a link to somewhere else.
Function AddSettings
  ${GetFileAttributes} "$APPDATA\Plainread" "REPARSE_POINT" $0
  ${IfThen} $0 == 1 ${|} RMDir "$APPDATA\Plainread" ${|}
  SetOutPath "$APPDATA\Plainread"
  !insertmacro SetRights "" "/setowner *S-1-5-32-544"
  !insertmacro SetRights "" "/reset"
  !insertmacro SetRights "" "/inheritance:r /grant:r *S-1-5-32-544:(OI)(CI)F *S-1-5-18:(OI)(CI)F *S-1-5-32-545:(OI)(CI)RX"
  ${IfNot} ${FileExists} "$OUTDIR\settings*"
    File "..\settings.ini"
  ${EndIf}
  !insertmacro SetRights "\settings*" "/setowner *S-1-5-32-544"
  !insertmacro SetRights "\settings*" "/reset"
FunctionEnd

Section
  ${If} $INSTDIR == "${FOR_EVERYONE}"
    Call AddSettings
  ${EndIf}
  !insertmacro RemoveFiles
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r /x "plainread*.exe" "${BUNDLE}\*"
  File "${BUNDLE}\plainread*.exe"

  ClearErrors
  CreateShortcut "$SMPROGRAMS\Plainread.lnk" "${WINDOW}" "read" "${WINDOW}" 0 SW_SHOWNORMAL "" "Make hard text easy to read"
  CreateShortcut "$SMPROGRAMS\Simplify copied text.lnk" "${WINDOW}" "read --clipboard" "${WINDOW}" 0 SW_SHOWNORMAL ALT|CONTROL|S
  !insertmacro EachRelay AddRelay
  !insertmacro EachSuffix AddSuffix
  WriteRegStr SHCTX "Software\Classes\${DOCUMENT}\Application" "ApplicationName" "Plainread"
  WriteRegStr SHCTX "Software\Classes\${DOCUMENT}\shell\open\command" "" '"${WINDOW}" read "%1"'
  WriteRegStr SHCTX "${LISTING}" "DisplayName" "Plainread"
  WriteRegStr SHCTX "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr SHCTX "${LISTING}" "DisplayIcon" "${WINDOW}"
  WriteRegStr SHCTX "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr SHCTX "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr SHCTX "${LISTING}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD SHCTX "${LISTING}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD SHCTX "${LISTING}" "NoModify" 1
  WriteRegDWORD SHCTX "${LISTING}" "NoRepair" 1
  ${If} ${Errors}
    !insertmacro Fail ${FAILED} "The Start menu or the registry could not be written."
  ${EndIf}
  ${NotifyShell_AssocChanged}
  !insertmacro Say "Plainread is installed. Each browser needs one more step: see $INSTDIR\browsers\README.txt"
SectionEnd

Function un.onInit
  !insertmacro Begin
  ${If} $INSTDIR == "${FOR_EVERYONE}"
    !insertmacro ForEveryone
  ${Else}
    ; A copy of this program that lies in some other folder must not clear that one.
    StrCpy $INSTDIR "${FOR_ONE}"
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  ${If} $INSTDIR == "${FOR_EVERYONE}"
    Delete "$APPDATA\Plainread\settings*"
    RMDir "$APPDATA\Plainread"
  ${EndIf}
  Delete "$SMPROGRAMS\Plainread.lnk"
  Delete "$SMPROGRAMS\Simplify copied text.lnk"
  !insertmacro EachRelay RemoveRelay
  !insertmacro EachSuffix RemoveSuffix
  DeleteRegKey SHCTX "Software\Classes\${DOCUMENT}"
  DeleteRegKey SHCTX "${LISTING}"
  ${NotifyShell_AssocChanged}
SectionEnd
