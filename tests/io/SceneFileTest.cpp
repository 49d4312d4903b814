#include "renderer/import/ModelImport.h"
#include "renderer/io/BuiltInScenes.h"
#include "renderer/io/Files.h"
#include "renderer/io/SceneReader.h"
#include "renderer/io/SceneWriter.h"
#include "renderer/scene/ProceduralTextures.h"
#include "renderer/scene/Shapes.h"
#include "renderer/techniques/Techniques.h"
#include "tests/support/Scenes.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

using namespace shadowlab;

namespace {

SceneState read(const QString& path)
{
    Assets assets;
    return readSceneFile(path, assets);
}

QString captureErrorMessage(const std::function<void()>& action)
try {
    action();
    return "nothing was refused";
} catch (const InputError& error) {
    return error.message();
}

SettingValue randomValue(const SettingInfo& info, test::SeededRandom& random)
{
    if (std::holds_alternative<bool>(info.initial))
        return random.below(2) == 0;
    if (!info.choices.isEmpty())
        return info.choices[random.below(int(info.choices.size()))];
    const double number = random.between(float(info.minimum), float(info.maximum));
    return std::holds_alternative<int>(info.initial) ? SettingValue(int(number)) : SettingValue(number);
}

Object randomObject(test::SeededRandom& random)
{
    const auto vector = [&](float max) { return random.within(glm::vec3(-max), glm::vec3(max)); };
    Object object = Object::ofShape(shapeNames()[random.below(int(shapeNames().size()))], random.between(0, 9) / 7.0);
    object.name = QStringList{"", "чайник \"1\"", "<b>a\\b</b>"}[random.below(3)];
    object.scale = random.below(2) ? glm::dvec3(vector(3)) / 3.0 : glm::dvec3(random.between(1e-6f, 1e3f));
    object.rotate = vector(180);
    object.translate = glm::dvec3(vector(1e5f)) / 7.0;
    object.casts = random.below(2) == 0;
    object.visible = random.below(2) == 0;
    object.motion = {random.between(-90, 90), random.between(0, 1), float(random.below(2))};
    if (random.below(2))
        object.finish = {glm::abs(vector(1)), random.between(0, 2), glm::vec3(0), {"tiles", builtInPattern("tiles")}};
    if (random.below(2))
        object.extrusion = random.between(0, 50);
    if (random.below(3) == 0)
        object.shadowModel = Object::ofShape("cube", 1).source;
    return object;
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void roundTripsRandomStates()
    {
        const QTemporaryDir directory;
        for (unsigned seed = 1; seed <= 200; ++seed) {
            test::SeededRandom random(seed);
            SceneState state{test::makeRandomScene(seed),
                             getTechniques()[random.below(int(getTechniques().size()))].id};
            state.scene.objects.resize(random.below(5));
            for (Object& object : state.scene.objects)
                object = randomObject(random);
            state.scene.lights.resize(random.below(5), state.scene.lights[0]);
            state.scene.time = random.between(0, 100) / 3.0;
            state.pass = std::array<PassCursor, 3>{{{}, random.below(9), "compare"}}[random.below(3)];
            for (const SettingInfo* info : getAllSettings())
                state.settings.set(*info, randomValue(*info, random));
            writeSceneFile(state, directory.filePath("scene.json"));
            QVERIFY2(read(directory.filePath("scene.json")) == state, qPrintable(QString("seed %1").arg(seed)));
        }
    }

    void roundTripsEveryKeyOfFormatOne()
    {
        Assets assets;
        SceneMetadata metadata;
        const SceneState state = readSceneFile(FIXTURES "/format-1/every-key.json", assets, &metadata);
        const Scene& scene = state.scene;
        QVERIFY(scene.camera == (Camera{{1, 3, 6}, {0, 0.5f, 0}, 50, 0.25f, 80}));
        QVERIFY(scene.lights[0].square && scene.lights[1].radius == 0.5f && scene.lights[2].direction.y == -2);
        const Object& wedge = scene.objects[1];
        QCOMPARE(wedge.mesh().triangleCount(), 4U);
        QVERIFY(wedge.scale == glm::dvec3(-1, 2, 1) && wedge.source.flipped && wedge.extrusion == 4.f);
        QVERIFY(scene.objects[2].shadowModel.mesh->triangleCount() <= 100);
        QCOMPARE(state.settings.changed().size(), 27U);

        // Nothing is dropped: every value in the file is in what would be saved.
        QJsonObject original = JsonField::parse(readText(FIXTURES "/format-1/every-key.json")).json().toObject();
        const QJsonObject saved = toJson(state, FIXTURES "/format-1", metadata);
        QCOMPARE(saved.keys(), original.keys());
        QCOMPARE(saved["settings"].toObject().keys(), original.take("settings").toObject().keys());
        for (const QString& key : original.keys())
            QCOMPARE(saved[key], original[key]);
    }

    void savesExplicitDefaultSettings()
    {
        Assets assets;
        SceneMetadata metadata;
        const SceneState state = parseScene(R"({"format": 1, "settings": {"map.size": 1024}})", "/", assets, &metadata);
        QCOMPARE(toJson(state, "/", metadata)["settings"].toObject(), (QJsonObject{{"map.size", 1024}}));
    }

    void savesTrackKeyUntilTrackIsEdited()
    {
        const QString directory = ":/resources/tracks";
        Assets assets;
        SceneMetadata metadata;
        SceneState state = parseScene(R"({"format": 1, "track": "ring", "objects": [{"shape": "cube"}]})", directory,
                                      assets, &metadata);
        for (const bool isEdited : {false, true}) {
            state.scene.objects[0].translate.x = isEdited;
            const QJsonObject saved = toJson(state, directory, metadata);
            QCOMPARE(saved.contains("track"), !isEdited);
            QCOMPARE(saved["objects"].toArray().size(), isEdited ? std::ssize(state.scene.objects) : 1);
            const SceneState reloaded = parseScene(QJsonDocument(saved).toJson(), directory, assets);
            QCOMPARE(toJson(reloaded, directory), toJson(state, directory));
        }
    }

    void acceptsAnyCharacterInsideStrings()
    {
        Assets assets;
        const QString name = "a \u2013 \"name\": // b\\";
        const QJsonObject cube{{"shape", "cube"}, {"name", name}};
        const QJsonDocument json(QJsonObject{{"format", 1}, {"objects", QJsonArray{cube, cube}}});
        QCOMPARE(parseScene(json.toJson(), "/", assets).scene.objects[1].name, name);
    }

    void addsDefaultCameraAndLight()
    {
        const Scene scene = read(FIXTURES "/format-1/least.json").scene;
        QCOMPARE(scene.lights.size(), 1U);
        for (const glm::vec3 point : scene.objects[1].mesh().topology.points) {
            const glm::vec3 seen = glm::abs(projectPoint(scene.camera.viewpoint(1.5f).clipFromWorld(), point));
            QVERIFY(seen.x < 1 && seen.y < 1 && seen.z < 1);
        }
    }

    void opensEveryBuiltInScene()
    {
        QVERIFY(builtInScenes().size() > 10);
        for (const BuiltInScene& scene : builtInScenes())
            for (const Object& object : builtInScene(scene.id).scene.objects)
                QVERIFY2(!object.source.missing, qPrintable(scene.id));
    }

    void opensSceneInMovedDirectory()
    {
        const QTemporaryDir root;
        QVERIFY(QDir(root.path()).mkpath("here/models"));
        QVERIFY(QFile::copy(FIXTURES "/format-1/wedge.obj", root.filePath("here/models/my wedge.obj")));
        SceneState state;
        state.scene.objects = {{.source = Assets().model(root.filePath("here/models/my wedge.obj"))}};
        writeSceneFile(state, root.filePath("here/scene.json"));
        QVERIFY(QDir(root.path()).rename("here", "there"));
        QCOMPARE(read(root.filePath("there/scene.json")).scene.objects[0].mesh().triangleCount(), 4U);
    }

    void preservesMissingModelEntry()
    {
        Assets assets;
        const SceneState state =
            parseScene(R"({"format": 1, "objects": [{"model": "gone\\car.fbx", "scale": 0.01}]})", "/nowhere", assets);
        QVERIFY(state.scene.objects[0].source.missing);
        QVERIFY(assets.warnings().join(' ').contains("car.fbx"));
        QCOMPARE(toJson(state, "/nowhere")["objects"].toArray()[0].toObject(),
                 (QJsonObject{{"model", "gone/car.fbx"}, {"scale", 0.01}}));
    }

    void readsBomAndCrlf()
    {
        const QTemporaryDir directory;
        const QString text =
            "{\r\n\"format\": 1,\r\n\"objects\": [{\"name\": \"Würfel\", \"shape\": \"cube\"}]\r\n}\r\n";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            writeFile(directory.filePath("a.json"), QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text));
            QCOMPARE(read(directory.filePath("a.json")).scene.objects[0].name, "Würfel");
        }
    }

    void reportsErrorLocationAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const QString& keys, const QStringList& words) {
            QTest::newRow(name) << "{\"format\": 1,\n" + keys + "}" << words;
        };
        row("syntax", "\n'lights' []", {"line 3"});
        row("key", R"("objects": [{"shape": "cube", "translat": [0, 0, 0]}])", {"objects[0]", "\"translate\""});
        row("shape", R"("objects": [{"shape": "shpere"}])", {"objects[0].shape", "\"sphere\""});
        row("type", R"("camera": {"fov": "wide"})", {"camera.fov", "number"});
        row("triple", R"("lights": [{"type": "point", "position": [1, 2]}])", {"lights[0].position", "three"});
        row("technique", R"("technique": "volumes")", {"\"volume\""});
        row("setting", R"("settings": {"map.sise": 5})", {"\"map.size\""});
        row("range", R"("settings": {"map.size": 5})", {"map.size", "16 to 8192"});
        row("direction", R"("lights": [{"type": "directional", "direction": [0, 0, 0]}])", {"direction"});
        row("lights", R"("lights": [1, 2, 3, 4, 5])", {"limit is 4"});
        row("not a number", "\"time\": NaN", {"line 2", "NaN"});
        row("duplicate key", "\"time\": 1,\n\"time\": 2", {"line 3", "\"time\" is repeated", "line 2"});
        row("escaped duplicate", R"("camera": {"fov": 1, "\u0066ov": 2})", {"\"fov\" is repeated"});
        row("line comment", "\n// note\n\"time\": 1", {"line 3", "comment"});
        row("block comment", "\"time\": 1 /* note */", {"line 2", "comment"});
        row("minus sign", "\"time\": \u22121", {"line 2", "U+2212 (minus sign)", "ASCII -"});
        row("en dash", "\"time\": 1e\u20132", {"U+2013 (en dash)"});
        row("no-break space", "\n\u00a0\"time\": 1", {"line 3", "U+00A0 (no-break space)"});
        row("zero-width space", "\"time\": 1\u200b", {"U+200B", "invisible"});
        row("curly quotes", "\u201ctime\u201d: 1", {"U+201C"});
        row("curly closing quote", "\"time\u201d: 1, \"pass\": 1", {"U+201D"});
        row("other character", "\"time\": \U0001F600", {"U+1F600"});
        row("minus sign in a string", "\"settings\": {\"map.bias\": \"\u22121\"}", {"map.bias", "U+2212"});
        row("space in a key", "\"time\u00a0\": 1", {"U+00A0"});
        QTest::newRow("newer") << R"({"format": 7, "holograms": []})" << QStringList{"format 7", "newer"};
        QTest::newRow("empty") << "" << QStringList{"empty"};
    }
    void reportsErrorLocationAndCause()
    {
        QFETCH(QString, text);
        QFETCH(QStringList, words);
        const QTemporaryDir directory;
        writeFile(directory.filePath("bad.json"), text.toUtf8());
        const QString message = captureErrorMessage([&] { read(directory.filePath("bad.json")); });
        for (const QString& word : words + QStringList{"bad.json"})
            QVERIFY2(message.contains(word), qPrintable(message));
    }

    void failedSaveReportsCauseAndLeavesNoFile()
    {
        const QTemporaryDir directory;
        QVERIFY(captureErrorMessage([&] {
                    writeSceneFile({}, directory.filePath("no/such/a.json"));
                }).contains("cannot be written"));
        QVERIFY(QDir(directory.path()).isEmpty());
    }
};

int main(int argc, char** argv)
{
    if (const auto status = runImportWorker(argc, argv))
        return *status;
    const QCoreApplication application(argc, argv);
    SceneFileTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "SceneFileTest.moc"
