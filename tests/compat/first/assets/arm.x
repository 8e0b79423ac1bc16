xof 0303txt 0032
// A flat arm two units long with a skin over its two bones, and a rigid hand.

template AnimTicksPerSecond {
  <9E415A43-7BA6-4a73-8743-B73D47E88476>
  DWORD ticks;
}

AnimTicksPerSecond { 10; }

Material sleeve {
  0.2; 0.4; 0.8; 1.0;; 8.0; 0.5; 0.5; 0.5;; 0.0; 0.0; 0.0;;
  TextureFilename { "cloth\\sleeve.png"; }
}

Frame shoulder {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  Frame elbow {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; }
    Frame wrist {
      FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; }
      Mesh hand {
        3;
        0.0; -0.25; 0.0;, 0.0; 0.25; 0.0;, 0.5; 0.0; 0.0;;
        1;
        3; 0, 1, 2;;
      }
    }
  }
}

Frame body {
  Mesh arm {
    6;
    0.0; -0.25; 0.0;, 0.0; 0.25; 0.0;,
    1.0; -0.25; 0.0;, 1.0; 0.25; 0.0;,
    2.0; -0.25; 0.0;, 2.0; 0.25; 0.0;;
    2;
    4; 0, 1, 3, 2;,
    4; 2, 3, 5, 4;;
    MeshNormals {
      1;
      0.0; 0.0; -1.0;;
      2;
      4; 0, 0, 0, 0;,
      4; 0, 0, 0, 0;;
    }
    MeshTextureCoords {
      6;
      0.0; 1.0;, 0.0; 0.0;, 0.5; 1.0;, 0.5; 0.0;, 1.0; 1.0;, 1.0; 0.0;;
    }
    MeshMaterialList {
      2;
      2;
      0, 1;
      { sleeve }
      Material skin { 1.0; 0.8; 0.6; 1.0;; 0.0; 0.0; 0.0; 0.0;; 0.0; 0.0; 0.0;; }
    }
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights {
      "shoulder";
      4;
      0, 1, 2, 3;
      1.0, 1.0, 0.5, 0.5;
      1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;
    }
    SkinWeights {
      "elbow";
      4;
      2, 3, 4, 5;
      0.5, 0.5, 1.0, 1.0;
      1,0,0,0, 0,1,0,0, 0,0,1,0, -1,0,0,1;;
    }
  }
}

# In one second the forearm swings up to point along Y.
AnimationSet bend {
  Animation {
    { elbow }
    AnimationKey {
      0;
      2;
      0; 4; 1.0, 0.0, 0.0, 0.0;;,
      10; 4; 0.707107, 0.0, 0.0, -0.707107;;;
    }
  }
}
