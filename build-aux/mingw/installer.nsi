# Installs for one user, so it needs no administrator. build-aux/windows defines VERSION, BUILD and INSTALLER.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name Bayescope
BrandingText "Bayescope ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Bayescope"

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\bin\bayescope.exe"
!define TYPE Bayescope.Document
!define CLASSES Software\Classes
!define ENTRY Software\Microsoft\Windows\CurrentVersion\Uninstall\Bayescope
!define ASSOCIATIONS_CHANGED 0x8000000

!define MUI_ICON "${BUILD}/app/data/windows/bayescope.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_WELCOMEPAGE_TEXT $(Welcome)
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Korean

LangString Welcome ${LANG_ENGLISH} "This installs Bayescope ${VERSION} for your account only, in$\n$\n$INSTDIR$\n$\n\
  Bayescope is free software under the GNU GPL, version 3 or later, and comes with no warranty."
LangString Welcome ${LANG_KOREAN} "Bayescope ${VERSION}을(를) 현재 계정에만 다음 위치에 설치합니다.$\n$\n$INSTDIR$\n$\n\
  Bayescope는 GNU GPL 버전 3 이상을 따르는 자유 소프트웨어이며, 어떠한 보증도 하지 않습니다."
LangString Running ${LANG_ENGLISH} "Bayescope is running. Close it, and then retry."
LangString Running ${LANG_KOREAN} "Bayescope가 실행 중입니다. 닫은 뒤 다시 시도하십시오."
LangString Document ${LANG_ENGLISH} "Bayescope document"
LangString Document ${LANG_KOREAN} "Bayescope 문서"

# Every program of ours holds GLib, and a library in use cannot be opened for writing.
!macro WaitUntilClosed
  ${While} ${FileExists} "$INSTDIR\bin\libglib-2.0-0.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\bin\libglib-2.0-0.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(Running) /SD IDCANCEL IDRETRY +2
    Abort
  ${EndWhile}
!macroend

Section
  !insertmacro WaitUntilClosed
  # An earlier version knows its own files.
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}
  SetOutPath $INSTDIR
  File /r "${BUILD}/stage/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  # The shortcuts start in this folder.
  SetOutPath $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\Bayescope.lnk" "${PROGRAM}"
  CreateShortcut "$SMPROGRAMS\Bayescope Command Prompt.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR\bin;%PATH%" && bayescope --help'

  WriteRegStr HKCU "${CLASSES}\.bayes" "" ${TYPE}
  WriteRegStr HKCU "${CLASSES}\${TYPE}" "" $(Document)
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"

  WriteRegStr HKCU ${ENTRY} DisplayName Bayescope
  WriteRegStr HKCU ${ENTRY} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${ENTRY} DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU ${ENTRY} UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU ${ENTRY} NoModify 1
  WriteRegDWORD HKCU ${ENTRY} NoRepair 1
SectionEnd

# Settings and unsaved work stay.
Section Uninstall
  !insertmacro WaitUntilClosed
  !include "${BUILD}/installed.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  RMDir /r "$PROFILE\AppData\Local\bayescope\fonts"
  RMDir "$PROFILE\AppData\Local\bayescope"
  Delete "$SMPROGRAMS\Bayescope.lnk"
  Delete "$SMPROGRAMS\Bayescope Command Prompt.lnk"

  ReadRegStr $0 HKCU "${CLASSES}\.bayes" ""
  ${If} $0 == ${TYPE}
    DeleteRegKey HKCU "${CLASSES}\.bayes"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${TYPE}"
  DeleteRegKey HKCU ${ENTRY}
  System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
SectionEnd
