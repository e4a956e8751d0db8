"""What pywebview's Qt window lacks: printing, a menu to paste with, and downloads that work in Qt 6."""

from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QLibraryInfo, QLocale, QMarginsF, QPoint, Qt, QTranslator
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWebEngineCore import QWebEngineDownloadRequest, QWebEnginePage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from reader.messages import say

# Qt prints each page as a picture, and leaves out the margins that the page asks for.
PRINT_DPI = 300
MARGINS_MM = QMarginsF(20, 20, 20, 20)


def complete_window(window: Any) -> None:
    view = window.native.webview
    # The page follows the system's language, as it would a browser's, and so do Qt's own dialogs.
    view.page().profile().setHttpAcceptLanguage(",".join(QLocale.system().uiLanguages()))
    translator = QTranslator(view)
    if translator.load(QLocale.system(), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QApplication.installTranslator(translator)
    language = QLocale.system().uiLanguages()[0].split("-")[0]
    # Printing goes on after the call returns, and needs its printer until then.
    printers: list[QPrinter] = []

    def save(download: QWebEngineDownloadRequest) -> None:
        suggested = platformdirs.user_documents_path() / download.suggestedFileName()
        if chosen := QFileDialog.getSaveFileName(view, say("Save", language), str(suggested))[0]:
            download.setDownloadDirectory(str(Path(chosen).parent))
            download.setDownloadFileName(Path(chosen).name)
            download.accept()

    def print_page() -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setResolution(PRINT_DPI)
        printer.setPageMargins(MARGINS_MM, QPageLayout.Unit.Millimeter)
        if QPrintDialog(printer, view).exec():
            printers.append(printer)
            view.print(printer)

    def offer_copy_and_paste(at: QPoint) -> None:
        menu = QMenu()
        for name, word in ("Copy", say("Copy", language)), ("Paste", say("Paste", language)):
            action = view.pageAction(QWebEnginePage.WebAction[name])
            action.setText(word)
            menu.addAction(action)
        menu.exec(view.mapToGlobal(at))

    view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    view.customContextMenuRequested.connect(offer_copy_and_paste)
    view.page().profile().downloadRequested.connect(save)
    view.printRequested.connect(print_page)
    view.printFinished.connect(lambda succeeded: printers.pop(0))
